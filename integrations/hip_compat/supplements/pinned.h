// In C, hipHostMalloc has no default for its flags.
#ifndef __cplusplus
#define HIPIFY_HOST_MALLOC(address, size, flags, ...) (hipHostMalloc)(address, size, flags)
#define hipHostMalloc(...) HIPIFY_HOST_MALLOC(__VA_ARGS__, hipHostMallocDefault, )
#endif
