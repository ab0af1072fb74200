; Declares a function before the template that calls it.
;
; nvcc finds a function that is defined further down, since it instantiates templates at the file's end. clang gets a copy of its head.
; Overloads are declared together, if no two can take the same number of arguments.

(_
  declarator: (identifier) @at
  parameters: (_) @parameters)
