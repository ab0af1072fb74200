; Adds the headers of the half types, which cuBLAS's and PyTorch's include only for NVIDIA.
;
; A file may use `half` with only `<cublas_v2.h>`.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))
