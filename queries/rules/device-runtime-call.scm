; Reports calls of the runtime in device code, since HIP has no dynamic parallelism.
;
; `cudaDeviceSynchronize()` in a kernel is an error. `cudaGetErrorString` and `cudaGetLastError` get helpers.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#listed? @at) (#free? @at))
