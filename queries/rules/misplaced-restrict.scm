; Removes a `__restrict__` that stands before the pointer's `*`.
;
; In `const __restrict__ float* values` it qualifies a number. nvcc ignores it there, and clang refuses it.

((type_qualifier "__restrict__" @at)
  (#eq? @at "__restrict__"))
