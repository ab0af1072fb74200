; Reports bit operations on handles that are integers in CUDA and pointers in HIP.
;
; `address & 255` doesn't compile for a `CUdeviceptr`, nor `texture << 32` for a texture object.

(_ left: (_) @left operator: _ @at right: (_) @right
  (#any-of? @at "&" "|" "%" "<<"))
