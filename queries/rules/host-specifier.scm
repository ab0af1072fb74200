; Asks for the specifiers that CUDA's headers give a host compiler, and HIP's don't.
;
; g++ has no `__align__(16)` or `__launch_bounds__(256)` from HIP's headers, so the compatibility header defines them.

([(identifier) (type_identifier)] @at
  (#any-of? @at "__align__" "__builtin_align__" "__launch_bounds__"))
