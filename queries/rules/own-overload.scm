; Lets a project's own overload of a device function win against one that HIP has and CUDA lacks.
;
; `atomicMax(float*, float)` gets `HIPIFY_OVERRIDE`.

(_ declarator: (_) @at parameters: (_))
