; Keeps 32 lanes in CUB's functions of the lane and the warp, its votes and its shuffles.
;
; `cub::LaneId()` becomes `hipify_lane_id()`.

((identifier) @at
  (#listed? @at) (#free? @at))
