; Calls the form of `hipMemAdvise` or `hipMemPrefetchAsync` that takes a location, as CUDA 13's does.
;
; With a `cudaMemLocation` in the place of a device, `cudaMemAdvise` becomes `hipMemAdvise_v2`.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#any-of? @at "cudaMemAdvise" "cudaMemPrefetchAsync"))
