; Lets the host make an object whose members' constructors are for different sides.
;
; If one member has `__device__ Ticket()` and another a plain `Buffer()`, clang gives their class no constructor. `Ticket()` is then
; compiled for the host too.

(_
  declarator: (identifier) @at
  parameters: (_) @parameters)
