; Keeps the numbers in the braces of a `__half_raw` or `__half2_raw` as bits.
;
; `__half_raw{0x3c00}` is 1 in CUDA and 15360 in HIP, so the item gets `HIPIFY_HALF_BITS`.

((initializer_list) @at
  (#aggregate? @at))
