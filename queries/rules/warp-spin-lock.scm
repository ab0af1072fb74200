; Reports loops that wait for a lock.
;
; The lanes of a wave run in step, so in `while (atomicCAS(lock, 0, 1) != 0);` the lane that wins waits for
; those that lost, forever.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#any-of? @at "atomicCAS" "atomicExch"))
