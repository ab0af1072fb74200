; Adds the `typename` keyword that nvcc does without.
;
; In a template on `T`, `T::Saver saver;` and `T::Saver(p).put()` get it, the second if this file declares `Saver` only as a member type.

(_
  scope: (_) @scope
  name: [(identifier) (type_identifier)] @at)
