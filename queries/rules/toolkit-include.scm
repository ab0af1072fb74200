; Turns the toolkit's headers into ROCm's, and reports those that it lacks.
;
; `<cublas_v2.h>` becomes `<hipblas/hipblas.h>`. A project's own `"cuda.h"` stays.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))

; The header in `__has_include(…)`, which is given to the grammar as a character.
((char_literal) @at
  (#listed? @at))
