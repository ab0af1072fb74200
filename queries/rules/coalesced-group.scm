; Keeps a coalesced group within one warp of 32 lanes.
;
; `coalesced_threads()` becomes `hipify_coalesced_threads()`. HIP's own has up to 64 threads.

((identifier) @at (#eq? @at "coalesced_threads"))
