; Parts a string from a word that touches it, which clang would read as the string's suffix.
;
; `"%"PRIu64` becomes `"%" PRIu64`, and `extern "C"__global__` gets a space too. In `"at "__FILE__` the word is by the
; standard a part of the literal, and no literal changes, so that is reported.

(string_literal) @at
