// Specifiers that only nvcc has, and that change no result.
#define CUDART_CB
#define CUDA_CB
#define CUDARTAPI
#define CUDAAPI
#define __device_builtin__
#define __grid_constant__
#define __maxnreg__(...)
