; Gives a member function's declaration and definition the same `__host__` and `__device__`.
;
; nvcc takes `struct Lock { void take(); }; __device__ void Lock::take() {}`, and clang sees two functions.
; Both must be in one file, since a CPU-only build may share a header that has no qualifier.

(_
  scope: (_) @scope
  name: (_) @at)
