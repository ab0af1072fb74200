; Reports tests of whether a device shares the host's address space.
;
; Every AMD GPU does, but ROCm answers with whether the host can reach managed memory directly, which is false on most.

((_ argument: (_) field: (field_identifier) @at) @access
  (#eq? @at "unifiedAddressing"))

((identifier) @at
  (#any-of? @at "cudaDevAttrUnifiedAddressing" "CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING" "hipDeviceAttributeUnifiedAddressing"))
