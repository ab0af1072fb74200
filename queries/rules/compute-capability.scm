; Gives the host the capability that the kernels have, where it reads a device's properties or a kernel's attributes.
;
; On AMD `prop.major` is the gfx generation, so it becomes `HIPIFY_AS_CUDA(prop).major`, which is 8. That leaves a
; struct of the project's as it is, so it serves in a template or a macro too.

((_ argument: (_) @owner field: (field_identifier) @at) @access
  (#any-of? @at "major" "minor" "ptxVersion" "binaryVersion"))
