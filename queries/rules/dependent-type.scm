; Adds the `typename` keyword that nvcc does without.
;
; In a template on `T`, `T::Saver saver;` and `T::Saver(p).put()` get it, the second if this file shows that `Saver` is a type.

(_
  scope: (_) @scope
  name: [(identifier) (type_identifier)] @at)
