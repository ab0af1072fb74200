; Declares a function before the template that calls it.
;
; nvcc finds a function that is defined further down, since it instantiates templates at the file's end. clang gets a copy of its head.

(_
  declarator: (identifier) @at
  parameters: (_))
