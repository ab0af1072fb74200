; Gives clang's name to the macro that says whether GPU code is relocatable.
;
; `__CUDACC_RDC__` becomes `__CLANG_RDC__`. Where CUDA is kept, the generated nvcc defines CUDA's.

((identifier) @at (#eq? @at "__CUDACC_RDC__"))

; In directives:

((identifier) @at (#eq? @at "__CUDACC_RDC__"))
