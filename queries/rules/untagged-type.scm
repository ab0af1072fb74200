; Drops `struct` and `enum` before a name that is only an alias in HIP.
;
; `struct float2 p` becomes `float2 p`, and `enum cudaError e` becomes `hipError_t e`.

(_ name: (_) @at
  (#listed? @at) (#after? @at "struct" "union" "enum")) @specifier
