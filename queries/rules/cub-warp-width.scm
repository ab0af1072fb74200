; Writes out the 32 lanes of CUB's warp classes, since hipCUB's default to the hardware's width.
;
; `cub::WarpReduce<int>` becomes `hipcub::WarpReduce<int, 32>`.

(_
  name: (_) @at
  arguments: (template_argument_list) @arguments
  (#any-of? @at "WarpReduce" "WarpScan" "WarpLoad" "WarpStore" "WarpExchange" "WarpMergeSort"))
