; Adds the `typename` keyword that nvcc does without.
;
; In a template on `T`, `T::Saver saver;` becomes `typename T::Saver saver;`.

(_
  scope: [(namespace_identifier) (template_type) (decltype)] @at
  name: (_))
