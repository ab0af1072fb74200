; Keeps 32 lanes in PyTorch's names for the warp, as in the code around them.
;
; `C10_WARP_SIZE` becomes `HIPIFY_WARP_SIZE`, and `WARP_SHFL_DOWN` becomes `hipify_torch_shfl_down`.

([(identifier) (type_identifier)] @at
  (#any-of? @at
    "C10_WARP_SIZE" "C10_WARP_SIZE_LOWER_BOUND" "C10_WARP_SIZE_UPPER_BOUND" "warp_size"
    "ACTIVE_MASK" "WARP_BALLOT" "WARP_SHFL" "WARP_SHFL_DOWN" "WARP_SHFL_UP" "WARP_SHFL_XOR" "WARP_SYNC"
    "BlockReduce" "BlockReduceMax" "BlockReduceSum" "WarpReduce" "WarpReduceMax" "WarpReduceSum"))

; In directives:

((identifier) @at
  (#any-of? @at "C10_WARP_SIZE" "C10_WARP_SIZE_LOWER_BOUND" "C10_WARP_SIZE_UPPER_BOUND"))
