; Supplies `__ldg` for `c10::Half`, which PyTorch has only under nvcc.
;
; A kernel that is dispatched over PyTorch's types may call `__ldg(values + index)` on any of them.

(_
  function: (_) @at
  (#eq? @at "__ldg"))
