// The drop-in's structs are laid out differently from Detour's own. A file that found the wrong
// header, or has another size of ref, fails to link with a function that bears this mark, rather
// than misread memory. Marking the classes instead would clash with a game's `class dtCrowd;`.
#pragma once

#if !defined(__GNUC__)
#define THRONG_DT_ABI
#elif defined(DT_POLYREF64)
#define THRONG_DT_ABI __attribute__((abi_tag("throng64")))
#else
#define THRONG_DT_ABI __attribute__((abi_tag("throng32")))
#endif
