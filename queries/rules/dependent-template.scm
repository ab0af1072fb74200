; Adds the `template` keyword that nvcc does without.
;
; In a template on `T`, `Convert<T>::run<4>(x)` becomes `Convert<T>::template run<4>(x)`.

(_
  scope: (_ arguments: (_) @arguments)
  name: (_ name: (identifier) @at))
