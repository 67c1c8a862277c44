#pragma once
#include <cstdlib>
#define TUNE(name, value)   \
  static const float name = \
      std::getenv(#name) ? static_cast<float>(std::atof(std::getenv(#name))) : (value)
