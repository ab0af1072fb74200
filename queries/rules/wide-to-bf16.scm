; Converts a 64-bit integer to bf16 by name, since HIP's type has no constructor for one.
;
; `scale = count;` becomes `scale = __ll2bfloat16_rn(count);`.

(identifier) @at
