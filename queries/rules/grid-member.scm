; Supplies the members that HIP's grid group lacks.
;
; `grid.block_rank()` becomes `hipify_block_rank(grid)`, and the same for `num_blocks`, `dim_blocks` and `block_index`.

(_
  function: (_ argument: (_) @group field: (field_identifier) @at) @access
  arguments: (_)
  (#any-of? @at "block_index" "block_rank" "dim_blocks" "num_blocks")) @call
