; Reports loops that wait for a lock or a flag.
;
; The lanes of a wave run in step, so in `while (atomicCAS(lock, 0, 1) != 0);` the lane that wins waits for
; those that lost, forever. So does a warp that waits for the other warp of its wave.

; The end of a `do` loop is read as a loop with an empty body.
(while_statement "while" @at) @loop

(for_statement "for" @at (#uncounted? @at)) @loop

(goto_statement "goto" @at) @loop

((_ argument: (_) @object field: (field_identifier) @at)
  (#eq? @at "wait") (#after? @at "." "->"))
