; Reports where a sequence of random numbers starts.
;
; `curand_init(42, …)` gives other numbers than cuRAND's, from the same distribution.

(identifier) @at
