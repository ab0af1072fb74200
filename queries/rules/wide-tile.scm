; Asks for the part that has cooperative groups' tiles of several warps.
;
; `tiled_partition<128>(block)` gets it, and so does a size that is a template's parameter.

(_
  name: (_) @at
  arguments: (template_argument_list) @arguments
  (#any-of? @at "tiled_partition" "thread_block_tile" "block_tile_memory"))
