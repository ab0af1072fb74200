; Removes `static` from a function template that was first declared without it.
;
; After `template <int N> void load();`, nvcc ignores the word in `template <int N> static void load() {…}`. clang refuses it.

(_
  declarator: (identifier) @at
  parameters: (_))
