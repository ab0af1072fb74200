; Casts between half and bf16 through a float, since HIP's cast is ambiguous.
;
; `(half)b` becomes `(half)__bfloat162float(b)`. With `--no-compat`, a cast to an integer is reported, since it no longer saturates.

; `(int)h`
(_ type: (_) @at value: (_) @value)

; `int(h)`
(_ function: (_) @at arguments: (_) @arguments)

; `static_cast<int>(h)`
(template_argument_list (type_descriptor) @at) @cast

; `int count = h;`
(_ type: (_) @at declarator: (_ declarator: (identifier) value: (_) @value))
