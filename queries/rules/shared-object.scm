; Keeps a constructor from running for a `__shared__` object, as nvcc does. clang refuses such an object.
;
; `__shared__ Entry table[32];` becomes `HIPIFY_SHARED(table, [32], Entry);`, if `Entry` sets its members.

(_
  (_ "__shared__" @at)
  type: (_) @type
  declarator: (_) @declarator)
