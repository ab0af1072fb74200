; With `--launch ggl`, writes a launch as a call of `hipLaunchKernelGGL`.
;
; `k<<<g, b>>>(x)` becomes `hipLaunchKernelGGL(k, g, b, 0, 0, x)`. `--add-static-casts` casts the arguments
; to the kernel's parameter types.

(_
  function: (_) @kernel
  (kernel_call_syntax "<<<" @at ">>>" @close) @configuration
  arguments: (_) @arguments)
