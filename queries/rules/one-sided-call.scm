; Reports a call of a host function from a function for both sides.
;
; `__host__ __device__ float to_cm(float x) { return x * unit(); }` is an error in clang if `unit` has no qualifier.

(call_expression
  function: (identifier) @at)
