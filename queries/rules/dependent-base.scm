; Adds the `this->` that nvcc does without in device code.
;
; In `template <int N> struct Nearest : Slots<N>`, a call of the base's `worst(0)` becomes `this->worst(0)`.

(identifier) @at
