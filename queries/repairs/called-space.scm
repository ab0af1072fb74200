; Compiles a function for the side that calls it too.
;
; nvcc only warns if a `__host__ __device__` function calls one that is for a single side. clang refuses the call once code
; on the other side gets to it. An unused `__device__` function that calls a host function gets `__host__` too.

(_
  declarator: [(identifier) (field_identifier) (destructor_name) (operator_name)] @at
  parameters: (_) @parameters)

(qualified_identifier
  name: [(identifier) (destructor_name) (operator_name)] @at)

(template_function
  name: (identifier) @at)
