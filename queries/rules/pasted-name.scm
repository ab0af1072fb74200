; Translates names that a macro builds with `##`.
;
; `cublas##T##gemm` becomes `hipblas##T##gemm` if every name that it builds changes in just that way.

[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
