// PTX's %globaltimer, in nanoseconds. The clock's rates are those that LLVM's libc lists for each GPU.
#if HIPIFY_AMD_KERNELS
__device__ inline unsigned long long hipify_global_timer() {
#if defined(__GFX9__) && !defined(__gfx940__) && !defined(__gfx941__) && !defined(__gfx942__) && !defined(__gfx950__)
  return wall_clock64() * 40;
#else
  return wall_clock64() * 10;
#endif
}
#endif
