; Adapts calls whose HIP form takes other arguments, and reports those that need a person.
;
; `cudaFuncSetAttribute(kernel, …)` becomes `hipFuncSetAttribute((const void*)kernel, …)`.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#listed? @at) (#free? @at))
