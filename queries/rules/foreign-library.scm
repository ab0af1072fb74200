; Reports each include of a library that has no HIP form, and names AMD's nearest.
;
; `#include <cutlass/gemm/device/gemm.h>` leads to Composable Kernel. A copy of the library in the project is left alone.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))
