// CUDA 13's names for the widest vectors. HIP's are aligned to 32 bytes, whichever is asked for.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#define HIPIFY_ALIGNED_VECTOR(name, Element, bytes)                                                               \
  typedef name name##_##bytes##a;                                                                                 \
  HIPIFY_EVERYWHERE static inline name make_##name##_##bytes##a(Element x, Element y, Element z, Element w) { \
    return make_##name(x, y, z, w);                                                                               \
  }
#define HIPIFY_ALIGNED_VECTORS(name, Element) HIPIFY_ALIGNED_VECTOR(name, Element, 16) HIPIFY_ALIGNED_VECTOR(name, Element, 32)
HIPIFY_ALIGNED_VECTORS(double4, double)
HIPIFY_ALIGNED_VECTORS(long4, long)
HIPIFY_ALIGNED_VECTORS(longlong4, long long)
HIPIFY_ALIGNED_VECTORS(ulong4, unsigned long)
HIPIFY_ALIGNED_VECTORS(ulonglong4, unsigned long long)
#undef HIPIFY_ALIGNED_VECTORS
#undef HIPIFY_ALIGNED_VECTOR
#endif
