// What a game pays to save on every frame.
#pragma once

#include "trial.hpp"

namespace throng::bench {

Status rollback(Trial& trial);

}  // namespace throng::bench
