; Makes a project's own operator on two vectors give way to HIP's under g++, if both do the same.
;
; g++ has no attribute that lets one win. `operator/(float3, float3)` that divides each element gets `HIPIFY_YIELD`, and one that
; does something else is reported.

(_
  declarator: (_ "operator" @at) @name
  parameters: (_) @parameters
  (#eq? @at "operator"))
