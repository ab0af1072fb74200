; Reports host code that reads a constant array or struct of the GPU's.
;
; With `__device__ const int primes[] = {2, 3};`, the host's `primes[i]` is a prime under nvcc and 0 under clang.

((identifier) @at
  (#listed? @at))
