; Copies the fields of a built-in index, which is an object of its own type in HIP.
;
; Where a `uint3` is wanted, as in `uint3 t = threadIdx;`, it becomes `make_uint3(threadIdx.x, threadIdx.y, threadIdx.z)`.
; HIP's `uint3` is no `dim3` either, so where one is wanted, `make_uint3(…)` becomes `dim3(…)`.

((identifier) @at
  (#any-of? @at "threadIdx" "blockIdx" "blockDim" "gridDim" "make_uint3")
  (#not-before? @at "."))
