; Removes the list in which a function template's definition repeats its own parameters.
;
; nvcc takes `template <class T> void Solver::run<T>(T* values) {…}` for the template itself, and clang for a specialization.

(_ name: (_) @at arguments: (template_argument_list) @arguments)
