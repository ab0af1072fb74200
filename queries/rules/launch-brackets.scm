; Writes a launch's brackets as clang takes them.
;
; `k<< <g, b>> >(x)` becomes `k<<<g, b>>>(x)`, and `<<<{1, 2}, b>>>` becomes `<<<dim3{1, 2}, b>>>`.

(kernel_call_syntax "<<<" @at ">>>" @close)
