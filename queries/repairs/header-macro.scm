; Hides a project's macro from a ROCm header that has a name of that spelling.
;
; After `#define itype int`, hipSOLVER's parameter `itype` breaks. The include gets `#pragma push_macro("itype")` and `#undef itype` above it,
; and `#pragma pop_macro("itype")` below.

; In directives:

(preproc_def name: (identifier) @at)

(preproc_function_def name: (identifier) @at)
