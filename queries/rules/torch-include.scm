; Gives includes the paths that PyTorch's tables and folders have for them.
;
; `<ATen/cuda/CUDAContext.h>` becomes `<ATen/hip/HIPContext.h>`.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))

; The header in `__has_include(…)`, which is given to the grammar as a character.
((char_literal) @at
  (#listed? @at))
