// With RAISE_VERSION, the number of the newest release.
#include_next <hip/hip_version.h>
#ifdef RAISE_VERSION
#undef HIP_VERSION_MINOR
#define HIP_VERSION_MINOR 18
#endif
