; Removes a `__restrict__` that stands before the pointer's `*`.
;
; In `const __restrict__ float* values` it qualifies a number, which clang refuses. It is only a hint, so no result changes.

((type_qualifier "__restrict__" @at)
  (#not-after? @at "*"))
