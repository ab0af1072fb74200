; Reports decisions that rest on the compute capability.
;
; On AMD `prop.major` is the gfx generation, so `prop.major >= 8` holds on every current GPU.

((_ argument: (_) field: (field_identifier) @at) @access
  (#eq? @at "major"))

((identifier) @at
  (#any-of? @at "cudaDevAttrComputeCapabilityMajor" "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR"
    "hipDeviceAttributeComputeCapabilityMajor"))
