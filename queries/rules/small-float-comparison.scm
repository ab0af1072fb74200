; Asks for CUDA's comparison operators in a file that works with half or bf16.
;
; HIP's `<=` on two `half2` holds if it holds for either half, and CUDA's only if it holds for both. A template may
; compare them anywhere, so any name of their headers asks.

([(identifier) (type_identifier)] @at
  (#listed? @at) (#free? @at))
