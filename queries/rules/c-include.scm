; Handles headers that are C in the toolkit, and only C++ in ROCm.
;
; In a C file, `<curand.h>` gets a helper, and `<cublasLt.h>` is reported.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))
