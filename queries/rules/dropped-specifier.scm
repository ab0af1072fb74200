; Removes specifiers that only nvcc has, and that change no result.
;
; `CUDART_CB`, `__grid_constant__` and `__maxnreg__(32)` go.

((identifier) @at
  (#any-of? @at "CUDART_CB" "CUDA_CB" "CUDARTAPI" "CUDAAPI" "__device_builtin__" "__maxnreg__"))

"__grid_constant__" @at
