; Reports a function that promises a value, and reaches its end without one.
;
; After a call of `int store(int* p) { *p = 1; }` nvcc's code goes on, and clang's doesn't.

(_ type: (_) @type declarator: (_) @declarator body: (compound_statement) @at)
