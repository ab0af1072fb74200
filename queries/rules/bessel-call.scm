; Gives the Bessel functions their overloads for `float`.
;
; `j0(x)` gets the `float_math` part of hipify_compat.h, as `rsqrt(x)` does.

(_
  function: (_) @at
  (#any-of? @at "j0" "j1" "jn" "y0" "y1" "yn") (#before? @at "("))
