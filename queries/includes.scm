; The path of an include. The lexer writes both `<x.h>` and `"x.h"` in angle brackets.
(preproc_include path: (system_lib_string) @include.path)
