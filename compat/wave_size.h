// The wave's width as a constant, which `warpSize` was before ROCm 7. The host's pass has no GPU, and gets 64 as it did then.
#if !HIPIFY_AMD
#define HIPIFY_WAVE_SIZE warpSize
#elif defined(__HIP_DEVICE_COMPILE__) && !defined(__GFX8__) && !defined(__GFX9__)
#define HIPIFY_WAVE_SIZE 32
#else
#define HIPIFY_WAVE_SIZE 64
#endif
