; Reports members whose vector type is aligned otherwise in HIP.
;
; A `double4` in a struct is aligned to 32 bytes, and no longer to 16.

(_
  type: (_) @at
  declarator: (_) @declarator
  (#any-of? @at "double4" "long4" "ulong4" "longlong4" "ulonglong4"))
