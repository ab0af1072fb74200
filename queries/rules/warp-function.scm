; Keeps CUDA's 32-lane warp on hardware with 64-lane waves.
;
; `__shfl_down_sync` becomes `hipify_shfl_down_sync`, and `warpSize` becomes `HIPIFY_WARP_SIZE`. Widening
; the mask instead would compile, and give other results.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))

; In directives:

(preproc_def name: (identifier) @at @macro
  (#listed? @at) (#free? @at))
