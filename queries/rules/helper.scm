; Asks for the parts of the compatibility header that supply or correct the names in use.
;
; `__dp4a` is missing from HIP, and `min(threadIdx.x, n)` would give a `double`.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))
