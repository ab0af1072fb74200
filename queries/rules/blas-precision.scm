; Keeps cuBLAS's choices of precision from making a call of hipBLAS fail.
;
; `CUBLAS_TF32_TENSOR_OP_MATH` allows less precision, and hipBLAS refuses it. As an argument it becomes
; `HIPIFY_BLAS_TF32_TENSOR_OP_MATH`, which is full precision on AMD.

((identifier) @at
  (#listed? @at) (#free? @at))
