// The calls for many agents, against loops of single calls.
#pragma once

#include "trial.hpp"

namespace throng::bench {

Status bulk(Trial& trial);

}  // namespace throng::bench
