; Says once for each file that its tensor-core code runs without AMD's matrix cores.
;
; `wmma::mma_sync(c, a, b, c)` and PTX's `mma.sync` give CUDA's results, from shuffles and plain arithmetic.

(["asm" "__asm__" "__asm" (identifier)] @at
  (#any-of? @at "asm" "__asm__" "__asm" "mma_sync" "hipify_ptx_mma" "hipify_ptx_mma_quads"))
