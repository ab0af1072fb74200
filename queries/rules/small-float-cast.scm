; Casts between half and bf16 through a float, since HIP's cast is ambiguous.
;
; `(half)b` becomes `(half)__bfloat162float(b)`. With `--no-compat`, a cast to an integer is reported, since it no longer saturates.

; `(half)b`
(_ type: (_) @at value: (_) @value
  (#listed? @at))

; `half(b)`
(_ function: (_) @at arguments: (_) @arguments
  (#listed? @at))

; `static_cast<half>(b)`
(template_argument_list (type_descriptor) @at
  (#listed? @at)) @cast

; `half h = b;`
(_ type: (_) @at declarator: (_ declarator: (identifier) value: (_) @value)
  (#listed? @at))
