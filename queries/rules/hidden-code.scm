; Reports the code that AMD builds lose.
;
; `#if __CUDA_ARCH__ >= 800` around PTX stays false, and with no `#else` the kernel does nothing.

; In directives:

; The keyword of a branch, whether or not its condition parses.
["#if" "#ifdef" "#ifndef"] @at
