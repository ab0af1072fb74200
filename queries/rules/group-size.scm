; Calls `size()` in the place of a cooperative group's `num_threads()`, which ROCm 6.4 lacks.
;
; `block.num_threads()` becomes `block.size()`. A project's own `num_threads()` stays.

(_
  function: (_ field: (field_identifier) @at) @access
  arguments: (_) @arguments
  (#eq? @at "num_threads"))
