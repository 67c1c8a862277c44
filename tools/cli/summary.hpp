// What `throng run` prints at the end.
#pragma once

#include <cstdint>
#include <string>

#include "throng/io/record.hpp"

namespace throng::cli {

std::string summary(const io::Metrics& metrics, double tick_rate, std::uint32_t threads);

}  // namespace throng::cli
