// For a project that has a coalesced_threads of its own, in its builds without a GPU. Only kernels get the other name.
#if HIPIFY_AMD_KERNELS
#define coalesced_threads hipify_coalesced_threads
#endif
