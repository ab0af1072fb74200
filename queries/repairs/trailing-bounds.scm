; Moves `__launch_bounds__` from behind a kernel's name to before it.
;
; nvcc takes `__global__ void sum __launch_bounds__(256) (int* values)`, and clang sees a variable there.

[(identifier) (type_identifier)] @at
