// Chooses between the two forms inside a macro, where no #if can stand.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_PTX(equivalent, ...) equivalent
#else
#define HIPIFY_PTX(equivalent, ...) __VA_ARGS__
#endif
