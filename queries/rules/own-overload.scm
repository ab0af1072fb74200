; Lets a project's own overload of a device function win against one that HIP has and CUDA lacks.
;
; `atomicMax(float*, float)` and a template `min` get `HIPIFY_OVERRIDE`. In a namespace only an `atomicAdd` for a half or a bf16 does.

(_ declarator: (_) @at parameters: (_) @parameters
  (#listed? @at) (#declared? @at))
