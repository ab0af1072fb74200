// From version 8 of HIP's API, hipMemAdvise takes a location. ADVISE_IS_MACRO gives it the other form that an alias may have.
#ifndef NEWER_RUNTIME_API_H
#define NEWER_RUNTIME_API_H
#ifndef HIP_TARGET_API_VERSION
#define HIP_TARGET_API_VERSION 800
#endif

#if HIP_TARGET_API_VERSION < 700
#define hipMemAdvise_v2 hidden_advise_v2
#include_next <hip/hip_runtime_api.h>
#undef hipMemAdvise_v2
#elif HIP_TARGET_API_VERSION < 800
#include_next <hip/hip_runtime_api.h>
#else
#define hipMemAdvise hidden_advise
#include_next <hip/hip_runtime_api.h>
#undef hipMemAdvise
#ifdef ADVISE_IS_MACRO
#define hipMemAdvise hipMemAdvise_v2
#else
static inline hipError_t hipMemAdvise(const void* start, size_t bytes, hipMemoryAdvise what, hipMemLocation where) {
  return hipMemAdvise_v2(start, bytes, what, where);
}
#endif
#endif
#endif
