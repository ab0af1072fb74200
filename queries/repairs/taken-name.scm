; Gives another name, in AMD's builds, to a project's type that has the name of one of HIP's.
;
; CUDA 12 has no `texture`, and HIP has. A `class texture` gets a `#define texture own_texture` above it.

(type_identifier) @at
