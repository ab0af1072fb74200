; Reports launches in device code, since HIP has no dynamic parallelism.
;
; `child<<<1, 32>>>()` in a kernel is an error.

"<<<" @at

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#eq? @at "hipLaunchKernelGGL"))
