; Gives the declarations of a free function, and a template's explicit specializations, the same execution spaces.
;
; nvcc merges `__host__ __device__ int halve(int);` and `__device__ int halve(int v) {…}`. clang sees two functions.

(_
  declarator: [(_ name: (identifier) @at) (identifier) @at]
  parameters: (_) @parameters)
