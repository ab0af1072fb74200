; Ports the calls of cuBLAS's first API, which have no handle.
;
; After `#include <cublas.h>`, `cublasSdot(n, x, 1, y, 1)` becomes `hipify_blas_Sdot(n, x, 1, y, 1)`. A routine that the
; compatibility header lacks, such as a complex one, is reported.

(_
  function: (_) @at
  (#listed? @at) (#free? @at))
