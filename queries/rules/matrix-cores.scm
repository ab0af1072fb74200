; Says once for each file that some of its tensor-core code runs without AMD's matrix cores.
;
; Products of tf32 and doubles, and PTX's `m8n8k4`, are done with shuffles and plain arithmetic. So are all products on a GPU
; in the setting `gpus` that has no cores for them.

(["asm" "__asm__" "__asm" (identifier) (type_identifier)] @at
  (#any-of? @at "asm" "__asm__" "__asm" "fragment" "hipify_ptx_mma" "hipify_ptx_mma_quads"))
