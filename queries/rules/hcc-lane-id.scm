; Drops the namespace of the retired hcc compiler.
;
; `hc::__lane_id()` becomes `__lane_id()`.

(_
  scope: (_) @at
  name: (_) @name
  (#eq? @at "hc")
  (#eq? @name "__lane_id"))
