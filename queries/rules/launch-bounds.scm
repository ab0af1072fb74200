; Keeps only the number of threads in `__launch_bounds__`.
;
; `__launch_bounds__(256, 2)` loses its 2, which HIP would read as waves for each execution unit.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#eq? @at "__launch_bounds__"))
