; Supplies the namespaces that ROCm lacks, WMMA's and libcu++'s, and reports the names that it can't.
;
; `nvcuda::wmma::fragment` and `cuda::atomic` come from `hipify_compat.h`. `cuda::barrier` needs a person.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "cuda" "nvcuda" "wmma"))
