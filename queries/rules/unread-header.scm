; Reports the includes of CUDA code that is not in the project, and so was neither ported nor checked.
;
; `#include <helper_cuda.h>` or `#include "reduce.cuh"`, where no such file was found.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))
