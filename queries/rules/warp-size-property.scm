; Gives the host the same warp size as the kernels.
;
; `prop.warpSize` becomes `HIPIFY_WARP_SIZE_OF(prop.warpSize)` where `prop` is a `cudaDeviceProp`.

((_ argument: (_) field: (field_identifier) @at) @access
  (#eq? @at "warpSize")
  (#after? @at "." "->"))
