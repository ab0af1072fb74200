; Casts the elements of a braced `dim3`, since clang rejects the narrowing that nvcc takes.
;
; `dim3{n, n}` becomes `dim3{static_cast<unsigned>(n), static_cast<unsigned>(n)}`.

((initializer_list) @at
  (#aggregate? @at))
