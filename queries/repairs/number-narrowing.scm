; Casts a number that braces narrow, in a build that lacks the flag which allows that.
;
; With `struct Spot { float x, y; };`, `Spot s = {column, y};` gets `static_cast<float>(column)`.

(initializer_list (_) @at)
