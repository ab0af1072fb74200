; Keeps a constructor from running for a `__shared__` object, as nvcc does. clang refuses such an object.
;
; `__shared__ Entry table[32];` becomes `UNCONSTRUCTED_SHARED(table, [32], Entry);`.

(identifier) @at
