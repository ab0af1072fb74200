; Keeps CUB's warp-transposed loads and stores compiling for blocks that are not whole waves.
;
; CUB asks for a multiple of 32 threads, and hipCUB for one of 64. Unless the size is known to be one,
; `BLOCK_LOAD_WARP_TRANSPOSE` becomes `BLOCK_LOAD_TRANSPOSE`, which gives each thread the same items.

(_
  name: (_) @at
  arguments: (template_argument_list) @arguments
  (#any-of? @at "BlockLoad" "BlockStore"))
