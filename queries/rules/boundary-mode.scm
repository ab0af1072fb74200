; Drops the boundary mode of a surface access, which HIP's functions don't take.
;
; `cudaBoundaryModeTrap` is the default, and right programs never trap. Another mode is reported.

((identifier) @at
  (#any-of? @at "cudaBoundaryModeTrap" "cudaBoundaryModeZero" "cudaBoundaryModeClamp" "hipBoundaryModeTrap"
    "hipBoundaryModeZero" "hipBoundaryModeClamp"))
