; Keeps the macros that ROCm's headers define for their own use from taking a project's names.
;
; `#ifndef MASK1` would be false, since HIP has a `MASK1`. The `own_macros` part of hipify_compat.h hides the runtime's. One that
; ROCm's other headers still need is reported.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))

; In directives:

((identifier) @at
  (#listed? @at) (#free? @at))
