; Has one source's templates read only when they are used.
;
; nvcc never looks up the names in a template's function that nothing calls, and clang does. The flag
; `-fdelayed-template-parsing` goes into a file beside the source, such as `main.hipflags` for `main.cu`.

[(identifier) (field_identifier) (type_identifier) (namespace_identifier)] @at
