; Applies the name pairs in the settings, which win over the tables.
;
; With `myCudaPool = "myHipPool"`, every `myCudaPool` changes, a declaration or a member too.

[
  (identifier) (type_identifier) (namespace_identifier) (field_identifier) (statement_identifier)
  "__global__" "__device__" "__host__" "__shared__" "__constant__" "__managed__" "__forceinline__" "__noinline__"
] @at

; In directives:

(identifier) @at
