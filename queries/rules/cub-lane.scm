; Keeps 32 lanes in CUB's functions of the lane and the warp.
;
; `cub::LaneId()` becomes `hipify_lane_id()`.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments)
