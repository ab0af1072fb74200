; Keeps the meaning of braced initializers for vector types.
;
; `float4 v{1}` is 1, 0, 0, 0 in CUDA and 1, 1, 1, 1 in HIP, so the zeros are written out. The vectors in an
; array get their own braces, which HIP's types can't do without.

((initializer_list) @at
  (#aggregate? @at))
