; Reports the names in CUB's namespace that hipCUB lacks.
;
; `cub::SyncStream` and `cub::BlockScanRaking` have no form there.

[(identifier) (type_identifier) (namespace_identifier)] @at
