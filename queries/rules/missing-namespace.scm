; Reports the namespaces that ROCm lacks: WMMA's and libcu++'s.
;
; `nvcuda::wmma::fragment` and `cuda::std::atomic` need a person.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "cuda" "nvcuda" "wmma"))
