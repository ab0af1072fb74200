; Removes `register`, which C++17 no longer has. hipcc compiles host files as C++17 too.
;
; `register int i` becomes `int i`. A variable that names its register keeps the keyword.

"register" @at
