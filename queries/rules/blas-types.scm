; Asks for the macros with which hipBLAS's half, complex and `Ex` functions take CUDA's types in ROCm 6.4.
;
; `cublasGemmEx` and `cublasCgemm` need the `blas` part of the compatibility header.

((identifier) @at
  (#listed? @at) (#free? @at))
