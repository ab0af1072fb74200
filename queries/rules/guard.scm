; Gives a condition on CUDA's macros an alternative for HIP.
;
; `#ifdef __CUDACC__` becomes `#if defined(__CUDACC__) || defined(__HIP__)`. Which alternative a conditional
; gets depends on what its branches hold, and on the guards that share names or numbers with it.

; In directives:

(preproc_if condition: (_) @condition) @at

(preproc_ifdef name: (identifier) @condition) @at
