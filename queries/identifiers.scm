; Identifiers. The name tables decide which of them are CUDA's.

; A name in any position: a call, a type, a struct tag, a namespace, an operand.
[(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @name

; `pool.cudaFree(p)` and `tuning->warpSize` name a member, never the API.
field: (field_identifier) @member

; So does `{ .warpSize = 32 }`.
(field_designator (field_identifier) @member)
