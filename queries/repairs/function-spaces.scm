; Gives all the declarations of a function the same `__host__` and `__device__`.
;
; nvcc merges `__host__ __device__ int halve(int);` and `__device__ int halve(int v) {…}`, and clang sees two functions.
; The same holds for a member that is defined outside its class, and for a template's specialization.

(_
  declarator: [(identifier) (field_identifier) (destructor_name) (operator_name)] @at
  parameters: (_) @parameters)

(qualified_identifier
  name: [(identifier) (destructor_name) (operator_name)] @at)

(template_function
  name: (identifier) @at)
