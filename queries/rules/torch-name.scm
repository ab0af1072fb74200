; Applies the name tables of PyTorch's hipify to real tokens, since its trees are written around them.
;
; `c10::cuda::CUDAGuard` becomes `c10::hip::HIPGuardMasqueradingAsCUDA` under version 1.

[
  (identifier) (type_identifier) (namespace_identifier) (field_identifier) (statement_identifier)
  "__global__" "__device__" "__host__" "__shared__" "__constant__" "__managed__" "__forceinline__" "__noinline__"
] @at

; In directives:

(identifier) @at
