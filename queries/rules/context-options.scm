; Calls a helper in the place of CUDA 13's `cuCtxCreate`, which takes options that HIP's doesn't.
;
; `cuCtxCreate(&context, &options, 0, device)` calls `hipify_context_create`.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#eq? @at "cuCtxCreate"))
