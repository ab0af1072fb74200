; Adds `<float.h>`, which CUB once included along the way.
;
; A file with `<cub/cub.cuh>` may use `FLT_MAX` with no include.

((identifier) @at
  (#any-of? @at "DBL_EPSILON" "DBL_MAX" "DBL_MIN" "FLT_EPSILON" "FLT_MAX" "FLT_MIN"))
