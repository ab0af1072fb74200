; Adds the `this->` that nvcc does without.
;
; In `template <int N> struct Nearest : Slots<N>`, a call of the base's `worst(0)` becomes `this->worst(0)`. In a static
; function and in a macro's body, where `this->` could be wrong, the class gets `using Slots<N>::worst;`.

(identifier) @at
