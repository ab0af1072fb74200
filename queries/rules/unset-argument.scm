; Gives a value to a variable that only some lanes set, and that all of them pass to a function.
;
; In `float v; if (lane == 0) v = f(); __shfl_sync(m, __float_as_int(v), 0);` clang takes it that every lane sets `v`, and
; deletes the `if`. So the declaration becomes `float v{};`.

((identifier) @at
  (#before? @at ";" ",") (#declared? @at) (#set-in-branch? @at) (#passed-later? @at))
