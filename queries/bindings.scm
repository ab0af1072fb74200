; The names that a piece of code declares. A second capture says what kind of thing each is.

; `int count`, `char* half`, `void run()`, a field, a parameter, `typedef int Status`.
declarator: [(identifier) (field_identifier) (type_identifier)] @at @declarator

; `int& count` and `Args... rest` have no such field.
(reference_declarator [(identifier) (field_identifier) (type_identifier)] @at @declarator)

(variadic_declarator (identifier) @at @declarator)

; `auto [low, high] = range;`
(structured_binding_declarator (identifier) @at @variable)

; `[count = 1] { … }`
(lambda_capture_initializer left: (identifier) @at @variable)

; A class, struct, union or enum. Without a body, `struct Pool` only mentions the type.
(_ name: (_) @at @record body: [(field_declaration_list) (enumerator_list)])

(alias_declaration name: (type_identifier) @at @alias)

(enumerator name: (identifier) @at @enumerator)

; `namespace fast { … }`, and `namespace cg = cooperative_groups;`.
name: (namespace_identifier) @at @namespace

(nested_namespace_specifier (namespace_identifier) @at @namespace)

(type_parameter_declaration (type_identifier) @at @parameter)

(optional_type_parameter_declaration name: (type_identifier) @at @parameter)

; `using mock::cudaFree;`
(using_declaration . (qualified_identifier) @at @using)

; `using namespace std;`
(using_declaration "namespace" @at @opens)

; In directives:

(preproc_def name: (identifier) @at @macro)
