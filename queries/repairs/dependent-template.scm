; Adds the `template` keyword that nvcc does without.
;
; In a template on `T`, `Convert<T>::run<4>(x)` becomes `Convert<T>::template run<4>(x)`, and the same after `.` and `->`.

(_
  scope: (_)
  name: (_ name: (_) @at arguments: (_)))

(_
  argument: (_)
  field: (_ name: (_) @at arguments: (_)))
