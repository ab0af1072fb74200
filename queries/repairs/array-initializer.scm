; Fills an array whose size is known only at run time, which GCC lets have an initializer.
;
; `float sums[bins] = {0};` becomes `float sums[bins]; __builtin_memset(sums, 0, sizeof sums);`.

(array_declarator
  declarator: (identifier) @at)
