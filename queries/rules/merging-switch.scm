; Reports a macro that turns on an overload that collides in HIP.
;
; A header with `check(cudaError_t)`, and `check(CUresult)` under `#ifdef USE_DRIVER`, compiles only in the
; programs that don't define `USE_DRIVER`.

; In directives:

(preproc_def name: (identifier) @at @macro
  (#listed? @at))
