; Serves the warp functions and other helpers whose names a macro builds with `##`.
;
; `__##kind##_sync` becomes `hipify_##kind##_sync`, and `__half2##type##_rn` gets its part of hipify_compat.h.

[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
