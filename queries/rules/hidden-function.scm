; Reports a call of a function that only a lost branch declares.
;
; A guard around functions stays false for AMD if one of them has PTX with no equivalent. Their callers then don't compile.

((identifier) @at
  (#listed? @at) (#before? @at "(" "<"))
