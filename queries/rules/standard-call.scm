; Calls the C functions that HIP has for device code only in the global namespace.
;
; `std::printf` in a kernel becomes `::printf`.

(_
  scope: (_) @scope
  name: (_) @at
  (#eq? @scope "std")
  (#any-of? @at "printf" "clock")
  (#after? @at "std::"))
