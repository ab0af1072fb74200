; Reports an element of a `char4` that is bound to a `signed char&`.
;
; The elements are `signed char` in CUDA, and plain `char` in HIP.

(_
  argument: (_) @vector
  field: (field_identifier) @at
  (#any-of? @at "x" "y" "z" "w") (#after? @at "." "->")) @access
