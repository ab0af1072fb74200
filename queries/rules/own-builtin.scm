; Gives another name to a project's own function that clang has built in, and g++ has only in a header.
;
; A definition of `__rdtsc` gets a `#define` above it, which renames it and its later calls for clang.

(_
  declarator: (_ declarator: (identifier) @at)
  body: (_)
  (#any-of? @at "__rdpmc" "__rdtsc" "__rdtscp")) @function
