; Gives each of the toolkit's names its HIP form, and reports those that have none.
;
; `cudaMalloc` becomes `hipMalloc`. `pool.cudaMalloc` and a project's own `cudaMalloc` stay.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#listed? @at) (#free? @at))

; In directives:

((identifier) @at
  (#listed? @at) (#free? @at))
