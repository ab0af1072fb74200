; Keeps the masks that a cooperative group gives 32 bits wide.
;
; HIP's have 64, so `~tile.ballot(p)` would have 32 more bits set. The call is cast to `unsigned`.

(_
  function: (_ field: (field_identifier) @at) @access
  (#any-of? @at "ballot" "match_any" "match_all")
  (#after? @at "." "->")) @call
