; Reports a texture that is kept in a surface's variable, or the reverse.
;
; Both are one integer type in CUDA, and two pointer types in HIP.

(_
  function: (_) @at
  arguments: (_) @arguments
  (#any-of? @at "cudaCreateTextureObject" "cudaDestroyTextureObject" "cudaCreateSurfaceObject" "cudaDestroySurfaceObject"
    "hipCreateTextureObject" "hipDestroyTextureObject" "hipCreateSurfaceObject" "hipDestroySurfaceObject"))
