; Supplies `__ldg` for `c10::Half`, which PyTorch has only under nvcc.
;
; A kernel that is dispatched over PyTorch's types may call `__ldg(values + index)` on any of them.

(call_expression
  function: (identifier) @at
  (#eq? @at "__ldg"))
