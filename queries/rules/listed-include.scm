; Applies the pairs of include paths in the settings, which win over the tables.
;
; With `"vendor/cuda.h" = "vendor/hip.h"`, every include of that path changes.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))

; The header in `__has_include(…)`, which is given to the grammar as a character.
((char_literal) @at
  (#listed? @at))
