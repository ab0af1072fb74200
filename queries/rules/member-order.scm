; Keeps the meaning of a braced list for a struct whose members HIP has in other places.
;
; `cudaMemsetParams fill = {to, 0, 7, 4}` becomes `{.dst = to, .elementSize = 4, .pitch = 0, .value = 7}`.

((initializer_list) @at
  (#aggregate? @at))
