; Reports the members that HIP's structs lack.
;
; `cudaFuncAttributes` has `requiredClusterWidth`, and `hipFuncAttributes` doesn't.

(field_expression field: (field_identifier) @at) @access
