; Keeps a `case` or a `goto` from jumping past a variable's initializer, which nvcc only warns of.
;
; `int n = 2;` becomes `int n; n = 2;`. Where that can't be, as for a constant, the code up to the next label gets braces,
; if nothing after the label needs what it declares.

(identifier) @at
