// The instruction sets that the core's kernels are built for. It comes before any header of
// Highway.
//
// The kernels keep vectors in structs, which those of unknown size cannot be in. Processors with
// SVE also have NEON. Those with SSSE3 alone are too rare to be worth the time of the build.
#pragma once

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#include <hwy/base.h>

// The function that picks a kernel depends on that list, and Highway inlines it only in optimised
// builds. The linker could then take a host's copy of it, which picks kernels that were not built.
#if defined(__GNUC__) && !defined(__OPTIMIZE__)
#pragma push_macro("HWY_INLINE")
#undef HWY_INLINE
#define HWY_INLINE inline __attribute__((always_inline))
#include <hwy/targets.h>
#pragma pop_macro("HWY_INLINE")
#endif
