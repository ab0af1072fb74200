; Renames the namespaces of CUB and Thrust.
;
; `cub::` becomes `hipcub::`, and `thrust::cuda::` becomes `thrust::hip::`.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "cub" "cuda" "cuda_cub" "cuda_category"))
