; Writes out the flags of `hipHostMalloc` in C, since only HIP's C++ overload has a default for them.
;
; `cudaMallocHost(&p, n)` becomes `hipHostMalloc(&p, n, hipHostMallocDefault)`.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#eq? @at "cudaMallocHost"))
