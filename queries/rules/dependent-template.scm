; Adds the `template` keyword that nvcc does without.
;
; In a template on `T`, `Convert<T>::run<4>(x)` becomes `Convert<T>::template run<4>(x)`, and the same after `.` and `->`.

(_
  scope: (_) @owner
  name: (_ name: (identifier) @at arguments: (_) @arguments))

(_
  argument: (_) @owner
  field: (_ name: (field_identifier) @at arguments: (_) @arguments))
