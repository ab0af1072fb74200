; With `--warp native`, reports numbers that assume 32 lanes.
;
; `#define WARP_SIZE 32`, `threadIdx.x % 32` and their kin need a look.

(_ left: (_) @left right: (number_literal) @at
  (#listed? @at))

; A value of its own, which may be a constant's or a macro's.
((number_literal) @at
  (#listed? @at))
