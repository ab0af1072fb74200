; Moves `alignas` to the start of its declaration.
;
; nvcc takes `__shared__ alignas(16) float tile[64]`. To clang `__shared__` is an attribute, which `alignas` may not follow.

[(declaration) (field_declaration)] @at
