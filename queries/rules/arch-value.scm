; Gives the architecture and the compiler's version their values outside conditions.
;
; `printf("%d", __CUDA_ARCH__)` prints 800, the emulated capability. A macro that a condition may read, such as
; `#define ARCH __CUDA_ARCH__`, gets `HIPIFY_CUDA_ARCH`, which is a macro in the device pass alone.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "__CUDA_ARCH__" "__CUDA_ARCH_LIST__" "__CUDACC_VER_MAJOR__" "__CUDACC_VER_MINOR__" "__CUDACC_VER_BUILD__"))
