; Gives WMMA's fragments NVIDIA's layout, where code relies on which lane holds which element.
;
; `for (i = 0; i < c.num_elements; ++i) c.x[i] *= 2` is right in any layout, so fragments can lie as AMD's matrix cores need
; them. `c.x[2]`, or a cast of a fragment for PTX, asks for the part `fragment_layout`, with which each product is slower.

((_ argument: (_) @owner field: (field_identifier) @at) @access
  (#any-of? @at "x" "num_elements" "num_storage_elements")
  (#not-after? @at "threadIdx." "blockIdx." "blockDim." "gridDim."))

((identifier) @at
  (#any-of? @at "reinterpret_cast" "memcpy"))

(cast_expression ")" @at value: (_) @owner
  (#after? @at "*" "&"))
