; Reports a setting of a texture reference that no bind follows in its function.
;
; After `tex.filterMode = cudaFilterModeLinear;` CUDA's next launch filters. On AMD, only the next bind takes the setting.

((field_expression argument: (identifier) @reference field: (field_identifier) @at) @access
  (#any-of? @at "addressMode" "filterMode" "normalized"))
