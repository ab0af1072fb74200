; Reports the names in CUB's namespace that hipCUB lacks.
;
; `cub::SyncStream` and `cub::BlockScanRaking` have no form there.

([(identifier) (type_identifier) (namespace_identifier)] @at
  (#after? @at "cub::" "hipcub::"))

; After `using namespace cub;`.
([(identifier) (type_identifier) (namespace_identifier)] @at
  (#listed? @at) (#first? @at) (#not-after? @at "cub::" "hipcub::"))
