; Keeps a `case` or a `goto` from jumping past a variable's initializer, which nvcc only warns of.
;
; The code from the variable to the next label gets braces. If the variable is used after that label, `int n = 2;` becomes `int n; n = 2;`.

(identifier) @at
