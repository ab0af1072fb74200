; Keeps arithmetic on a `CUdeviceptr`, which is an integer in CUDA and a `void*` in HIP.
;
; `base + offset` becomes `(char*)base + offset`, and `base += 4` becomes `(char*&)base += 4`.

(_ left: (_) @left operator: _ @at right: (_) @right
  (#any-of? @at "+" "-" "+=" "-="))
