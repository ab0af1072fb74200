; Reports enumerators that are used as numbers, where HIP's have other values.
;
; `CUBLAS_OP_T` is 1 and `HIPBLAS_OP_T` is 112, so `(cublasOperation_t)transposed` breaks.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))
