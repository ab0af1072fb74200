// hipFFT has an enum of its own for the parts of its version.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/library_types.h>
#include <hipfft/hipfft.h>

inline hipfftResult hipfftGetProperty(hipLibraryPropertyType part, int* value) {
  const bool is_major = part == HIP_LIBRARY_MAJOR_VERSION, is_minor = part == HIP_LIBRARY_MINOR_VERSION;
  return hipfftGetProperty(is_major ? HIPFFT_MAJOR_VERSION : is_minor ? HIPFFT_MINOR_VERSION : HIPFFT_PATCH_LEVEL, value);
}
#endif
