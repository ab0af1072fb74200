; Reports a wait at a barrier or a pipeline that the other warp of a wave may have to end from another branch.
;
; A wave runs one branch at a time. In `if (warp == 0) full.arrive(); else full.arrive_and_wait();` the second may come first, and never end.

(if_statement "if" @at condition: (_) @condition) @branch
