; Moves a default argument from the definition of a class template's member to its declaration.
;
; nvcc takes `template <class T> int Shelf<T>::room(int spare = 0) {…}`, and clang wants the `= 0` in the class.

(_
  declarator: [(identifier) (field_identifier)] @at
  parameters: (_) @parameters)
