; Gives the Bessel functions their overloads for `float`.
;
; `j0(x)` gets the `float_math` part of hipify_compat.h, as `rsqrt(x)` does.

(call_expression function: (identifier) @at)
