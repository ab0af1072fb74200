; Casts a variable that braces narrow, which nvcc only warns of.
;
; With `struct Spot { float x, y; };`, `Spot s = {column, y};` gets `static_cast<float>(column)` if `column` is an `int`.

(initializer_list) @at
