; Reports linear filtering, which gfx90a refuses for some textures.
;
; A texture that is read as normalized floats holds integers, and is left alone.

((identifier) @at
  (#any-of? @at "cudaFilterModeLinear" "hipFilterModeLinear" "CU_TR_FILTER_MODE_LINEAR" "HIP_TR_FILTER_MODE_LINEAR"))
