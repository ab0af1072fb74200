; Lets the operators in a header that was not read win against HIP's on vectors.
;
; A library from outside the project may have its own `operator+` for `float2`. So a program with such an include and a vector
; gets the `vector_operators` part of hipify_compat.h.

([(identifier) (type_identifier)] @at
  (#listed? @at) (#free? @at))
