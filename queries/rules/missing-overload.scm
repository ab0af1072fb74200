; Asks for the overloads that HIP lacks of functions that it has.
;
; `atomicAdd` on a `float2`, `atomicAnd` on a `long long` and `__ldg` of a `ushort4` get a part of the compatibility header.

(_
  function: (_) @at
  arguments: (_) @arguments
  (#any-of? @at "atomicAdd" "atomicAdd_system" "atomicAnd" "atomicAnd_system" "atomicOr" "atomicOr_system"
    "atomicXor" "atomicXor_system" "__ldg")
  (#listed? @at) (#free? @at))
