; Gives every conversion between an integer and a half or bf16 CUDA's result, with no edit to the code.
;
; `(unsigned char)(h * gain)` and `take_int(h)` saturate in CUDA, and are undefined out of range in HIP. A file that names
; such a type or function gets the `half_casts` or `bf16_casts` part of hipify_compat.h.

([(identifier) (type_identifier)] @at
  (#listed? @at) (#free? @at))
