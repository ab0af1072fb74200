; Statements and specifiers that clang takes differently from nvcc.

; `register`, which C++17 no longer has.
(storage_class_specifier) @storage

; `case cudaErrorX:`, which may have no HIP form, or the same one as another label.
(case_statement value: (_) @case.value)

; `asm("…" : "=r"(a) : "r"(b))`. Each operand is a constraint and a bracketed expression.
assembly_code: (_) @asm.code
[(gnu_asm_output_operand) (gnu_asm_input_operand)] @asm.operand
