; Lets a project's own operators on vectors win against HIP's.
;
; `operator*(float2, float2)` gets `HIPIFY_OVERRIDE`. Deleting it would be wrong: it is often a complex product.

(_
  declarator: (_ "operator" @at) @name
  parameters: (_) @parameters
  (#eq? @at "operator"))
