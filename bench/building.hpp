// The benchmarks of a world that changes.
#pragma once

#include "trial.hpp"

namespace throng::bench {

/// Obstacles come and go among walkers, beside dtTileCache with DetourCrowd.
Status building(Trial& trial);
/// A build cursor in a maze of towers.
Status cursor(Trial& trial);

}  // namespace throng::bench
