; Lets a project's own operators on vectors win against HIP's, which CUDA lacks.
;
; A program with vectors that declares any operator gets the `vector_operators` part of hipify_compat.h. With HIP's own,
; `z + 1` would add to both parts of a complex number.

[(identifier) "operator"] @at
