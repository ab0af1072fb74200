; Reports what CUDA's cooperative groups have and HIP's lack.
;
; `grid.block_rank()`, `this_cluster()` and a tile of 128 threads need a person.

(_
  function: (_ field: (field_identifier) @at) @access
  arguments: (_) @arguments
  (#any-of? @at "block_rank" "num_blocks" "dim_blocks" "dim_threads" "block_index" "barrier_arrive"
    "barrier_wait"))

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "this_cluster" "cluster_group" "block_tile_memory" "reduce_update_async" "reduce_store_async"
    "invoke_one" "invoke_one_broadcast"))

(_
  name: (_) @at
  arguments: (template_argument_list) @arguments
  (#eq? @at "tiled_partition"))
