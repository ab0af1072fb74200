; Moves `alignas` to the start of its declaration.
;
; nvcc takes `__shared__ alignas(16) float tile[64]`. LLVM 19 lets no `alignas` follow `__shared__`, and LLVM 22 does.

[(declaration) (field_declaration)] @at
