//
// What the CUDA names in this project mean for AMD.
#pragma GCC system_header
#if @IS_FOR_AMD@
#ifndef HIPIFY_IN_LIBRARY
#include "hipify_begin.h"
#endif

// HIP asks that every status be looked at, and CUDA doesn't.
#pragma GCC diagnostic ignored "-Wunused-result"
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-value"
#endif
@SECTIONS@
#undef HIPIFY_IN_LIBRARY
#endif
