; The items of a list. The parser tells the comma in `f(k<float, 8>)` from one between arguments.

(argument_list (_) @argument)

(initializer_list (_) @argument)

(template_argument_list (_) @argument)
