; Reports a `_sync` function that lanes of one warp reach by two ways of a branch.
;
; In `if (lane < 16) a = __shfl_sync(~0u, x, 31); else b = __shfl_sync(~0u, y, 0);` NVIDIA's lanes meet, and AMD's
; don't.

(if_statement "if" @at condition: (_) @condition) @branch

(switch_statement "switch" @at condition: (_) @condition) @branch

(_ condition: (_) @condition "?" @at) @branch
