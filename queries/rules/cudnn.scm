; Reports calls of cuDNN, which ROCm lacks.
;
; `cudnnCreate(&handle)` has to be ported to MIOpen. A project's own `cudnnSetup()` is not reported.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#listed? @at) (#free? @at))
