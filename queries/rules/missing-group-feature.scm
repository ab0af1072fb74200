; Reports what CUDA's cooperative groups have and HIP's lack.
;
; `grid.dim_threads()` and `this_cluster()` need a person.

(_
  function: (_ field: (field_identifier) @at) @access
  arguments: (_) @arguments
  (#any-of? @at "block_rank" "num_blocks" "dim_blocks" "dim_threads" "block_index" "barrier_arrive"
    "barrier_wait"))

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#any-of? @at "this_cluster" "cluster_group" "reduce_update_async" "reduce_store_async"
    "invoke_one" "invoke_one_broadcast"))
