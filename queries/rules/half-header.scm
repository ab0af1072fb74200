; Adds the headers of the half types, which cuBLAS's includes and hipBLAS's doesn't.
;
; A file may use `half` with only `<cublas_v2.h>`.

[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
