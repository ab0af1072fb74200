; Reaches the bits in a member of a `__half2_raw`.
;
; `raw.x` is an `unsigned short` in CUDA and a `__half_raw` in HIP, so it becomes `HIPIFY_BITS_OF(raw.x)`.

(_ argument: (_) field: (field_identifier) @at
  (#any-of? @at "x" "y") (#after? @at "." "->")) @access
