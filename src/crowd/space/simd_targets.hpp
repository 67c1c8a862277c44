// The instruction sets that the crowd's kernels are built for. It comes before any header of
// Highway.
//
// The kernels keep vectors in structs, which those of unknown size cannot be in. Processors with
// SVE also have NEON. Those with SSSE3 alone are too rare to be worth the time of the build.
#pragma once

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
