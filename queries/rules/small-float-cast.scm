; Converts half and bf16 values with CUDA's functions, where HIP's casts differ.
;
; `(short)h` saturates in CUDA and is undefined out of range in HIP, so it becomes `(short)__half2short_rz(h)`. A cast
; between half and bf16 is ambiguous in HIP, so it goes through a float.

; `(int)h`
(_ type: (_) @at value: (_) @value)

; `int(h)`
(_ function: (_) @at arguments: (_) @arguments)

; `static_cast<int>(h)`
(template_argument_list (type_descriptor) @at) @cast

; `int count = h;`
(_ type: (_) @at declarator: (_ declarator: (identifier) value: (_) @value))
