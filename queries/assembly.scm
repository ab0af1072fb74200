; An `asm` statement: `asm("…" : "=r"(a) : "r"(b))`.

(gnu_asm_expression) @at
