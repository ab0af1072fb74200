; Gives HIP's names to the marks that `--keep-cuda` wrote, when such a tree is ported one way.
;
; `hipify_cudaFree` becomes `hipFree`. It had that meaning from `hip_compat/`, which the port no longer has.

[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
