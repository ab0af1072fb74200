; Gives the host the capability that the kernels have, where it calls a function for it.
;
; `cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0)` calls a helper that gives 8.

([(identifier) (type_identifier)] @at
  (#any-of? @at "cudaDeviceGetAttribute" "cuDeviceGetAttribute" "hipDeviceGetAttribute" "cuDeviceComputeCapability"
    "hipDeviceComputeCapability" "cuFuncGetAttribute" "hipFuncGetAttribute" "PtxVersion" "SmVersion"))
