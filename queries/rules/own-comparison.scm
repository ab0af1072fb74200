; Lets a project's own comparison of half or bf16 values win against HIP's and the compatibility header's.
;
; `operator<(nv_bfloat162, nv_bfloat162)` gets `HIPIFY_OVERRIDE`. In CUDA a macro makes room for it.

(_
  declarator: (_ "operator" @at) @name
  parameters: (_) @parameters
  (#before? @at "==" "!=" "<" "<=" ">" ">="))
