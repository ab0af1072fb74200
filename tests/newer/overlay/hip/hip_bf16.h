// HIP 7.13 has atomic additions of bf16.
#pragma once
#include_next <hip/hip_bf16.h>
#ifdef __HIP__
inline __device__ __hip_bfloat16 atomicAdd(__hip_bfloat16*, __hip_bfloat16 step) { return step; }
static inline __device__ __hip_bfloat162 atomicAdd(__hip_bfloat162*, __hip_bfloat162 step) { return step; }
#endif
