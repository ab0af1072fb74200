; Follows the project's own headers to their new names and places.
;
; With `--rename`, `"cuda_util.cuh"` becomes `"hip_util.cuh"`. The old file is gone for both vendors, so the
; include changes in every branch.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))

; The header in `__has_include(…)`, which is given to the grammar as a character.
((char_literal) @at
  (#listed? @at))
