; Reports the calls and types of cuDNN's that the compatibility header doesn't supply on MIOpen.
;
; `cudnnConvolutionForward` is supplied, and `cudnnRNNForward` is reported. A project's own `cudnnSetup()` is not.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#listed? @at) (#free? @at))

((type_identifier) @at
  (#listed? @at) (#free? @at))
