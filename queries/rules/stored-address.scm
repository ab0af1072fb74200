; Casts a number that is stored in a `CUdeviceptr`, which is a pointer in HIP.
;
; `CUdeviceptr p = size;` becomes `hipDeviceptr_t p = (hipDeviceptr_t)size;`.

(_
  type: (_) @at
  declarator: (_ declarator: (identifier) value: (_) @value)
  (#eq? @at "CUdeviceptr"))

; `*(CUdeviceptr*)slot = size;`
(type_descriptor type: (_) @at
  (#eq? @at "CUdeviceptr"))
