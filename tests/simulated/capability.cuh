// The thresholds and the features of a project, in a header of their own.
#pragma once

#define VOLTA 700
#define AMPERE 800
#define HOPPER 900
#define AT_LEAST(level) (__CUDA_ARCH__ >= (level))
#define LEVEL_OF(device) ((device).major * 100 + (device).minor * 10)

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= AMPERE
#define HAS_ASYNC_COPIES
#endif

constexpr __host__ __device__ int tile_for(int level) { return level >= HOPPER ? 256 : level >= AMPERE ? 128 : 64; }
