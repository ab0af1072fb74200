; The condition of an `#if`, `#ifdef` or `#elif`, which decides what an AMD build compiles.

; In directives:

(preproc_if condition: (_) @condition) @at

(preproc_ifdef name: (identifier) @condition) @at
