; Keeps CUB's warp-striped arrangement striped over 32 lanes.
;
; `cub::LoadDirectWarpStriped(…)` becomes `hipify_load_warp_striped(…)`, and `exchange.BlockedToWarpStriped(…)`
; becomes `hipify_blocked_to_warp_striped(exchange, …)`.

([(identifier) (type_identifier)] @at
  (#any-of? @at "LoadDirectWarpStriped" "StoreDirectWarpStriped" "BlockRadixRankMatch"))

(_
  function: (_ argument: (_) @exchange field: (field_identifier) @at) @access
  arguments: (_) @arguments
  (#any-of? @at "BlockedToWarpStriped" "WarpStripedToBlocked"))
