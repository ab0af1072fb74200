; Reports a file's first use of NVIDIA's fp8 encodings.
;
; `__nv_fp8_e4m3` becomes `__hip_fp8_e4m3`, which gfx942 lacks in device code.

[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
