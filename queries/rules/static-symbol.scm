; Lets the host use a `static` variable of the GPU's before any kernel does, where GPU code is linked separately.
;
; With `-fgpu-rdc`, clang gives such a variable another symbol at the host's first use. The GPU code before that use keeps
; the old one, and doesn't link.

(declarator: (identifier) @at
  (#declared? @at))
