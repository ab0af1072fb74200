; Declarations. A name that the project declares is its own, however much it looks like CUDA's.

; `int cudaSuccess`, `char* half`, `int warpSize = 32`, a field, a parameter, `typedef int CUresult`.
(declaration declarator: (identifier) @declares.variable)
(field_declaration declarator: (field_identifier) @declares.variable)
(parameter_declaration declarator: (identifier) @declares.variable)
(optional_parameter_declaration declarator: (identifier) @declares.variable)
(init_declarator declarator: (identifier) @declares.variable)
(pointer_declarator declarator: (_) @declares.variable)
(array_declarator declarator: (_) @declares.variable)
(reference_declarator (_) @declares.variable)

; `void cudaFree(void*)`, with a body or without.
(function_declarator declarator: (_) @declares.function)

; `struct cuComplex { … }`. Without a body it only mentions the type.
(struct_specifier name: (type_identifier) @declares.type body: (_))
(class_specifier name: (type_identifier) @declares.type body: (_))
(enum_specifier name: (type_identifier) @declares.type body: (_))
(type_definition declarator: (type_identifier) @declares.type)
(alias_declaration name: (type_identifier) @declares.type)

(enumerator name: (identifier) @declares.enumerator)

(namespace_definition name: (namespace_identifier) @declares.namespace)

(preproc_def name: (identifier) @declares.macro)

; Each parameter of a function, with its type.
(parameter_list (_) @parameter)

; `operator*` in a declaration.
(operator_name) @operator
