; Copies the fields of a built-in index, which is an object of its own type in HIP.
;
; `uint3 t = threadIdx;` gets `make_uint3(threadIdx.x, threadIdx.y, threadIdx.z)`.

(_
  type: (_) @at
  declarator: (_ declarator: (identifier) value: (_) @value)
  (#eq? @at "uint3"))
