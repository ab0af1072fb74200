; Reports the members that HIP's structs lack.
;
; `cudaFuncAttributes` has `requiredClusterWidth`, and `hipFuncAttributes` doesn't.

((_ argument: (_) field: (field_identifier) @at) @access
  (#listed? @at) (#after? @at "." "->"))
