; Reports strings that hold something of CUDA's, since no string is ever rewritten.
;
; Kernel source for NVRTC, `"libcuda.so"` and `"CUDA_VISIBLE_DEVICES"` all need a person.

(string_literal) @at
