; Declarations. A name that the project declares is its own, however much it looks like CUDA's.
;
; A pattern that names a parent, or has none around siblings, costs up to milliseconds at every start.

; `int cudaSuccess`, `char* half`, `int warpSize = 32`, a field, a parameter, `typedef int CUresult`.
declarator: [(identifier) (field_identifier) (type_identifier)] @declares.variable
(reference_declarator (_) @declares.variable)

; `void cudaFree(void*)`, with a body or without.
(function_declarator declarator: (_) @declares.function)

; `struct cuComplex { … }`. Without a body it only mentions the type.
(_ name: (type_identifier) @declares.type body: (_))
(alias_declaration name: (type_identifier) @declares.type)

(enumerator name: (identifier) @declares.enumerator)

name: (namespace_identifier) @declares.namespace

(preproc_def name: (identifier) @declares.macro)

; Each parameter of a function, with its type.
(parameter_list (_) @parameter)

; `operator*` in a declaration.
(operator_name) @operator
