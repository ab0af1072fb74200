; Reports the functions that ROCm declares, and that only return `hipErrorNotSupported`.

((identifier) @at
  (#any-of? @at "cuCtxGetApiVersion" "hipCtxGetApiVersion" "cuCtxGetFlags" "hipCtxGetFlags" "cuMemMapArrayAsync"
    "hipMemMapArrayAsync" "cudaSetValidDevices" "hipSetValidDevices"))
