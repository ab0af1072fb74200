; Gives a query of the device's warp size the answer that the kernels have.
;
; `cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 0)` calls `hipify_device_get_attribute`.

((identifier) @at
  (#any-of? @at "cudaDevAttrWarpSize" "CU_DEVICE_ATTRIBUTE_WARP_SIZE" "hipDeviceAttributeWarpSize"))
