; Reports a kernel whose body an AMD build loses.
;
; With the capability 8.0, a kernel that has all its work under `#if __CUDA_ARCH__ >= 900` does nothing, or only traps.

(_ declarator: (_) @declarator body: (compound_statement) @at)
