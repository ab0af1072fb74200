; Makes a GLM that doesn't know HIP mark its functions for the GPU.
;
; Before 1.0, GLM looks for nvcc alone. `#include <glm/glm.hpp>` beside kernels gets a part of the compatibility header.
; A copy of GLM in the project has its guards translated instead.

; In directives:

(preproc_include path: (_) @at
  (#listed? @at))
