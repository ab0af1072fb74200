; Gives a macro that holds `__device__` in nvcc's device pass alone both qualifiers in both of clang's passes.
;
; clang reads kernels in its host pass, and host code in its device pass. So after `#ifdef __CUDA_ARCH__` with
; `#define ANYWHERE __device__`, the macro is defined again for HIP as `__host__ __device__`.

"__device__" @at
