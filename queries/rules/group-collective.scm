; Asks for the part that completes a cooperative group's votes and shuffles.
;
; ROCm 6.4's groups vote only with a macro that it defines. No version shuffles vectors, or a value that some
; lanes leave unset, without it.

(_
  function: (_ field: (field_identifier) @at) @access
  arguments: (_) @arguments
  (#any-of? @at "ballot" "match_any" "match_all" "any" "all" "shfl" "shfl_up" "shfl_down" "shfl_xor"))
