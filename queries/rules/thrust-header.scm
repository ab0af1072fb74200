; Adds the headers of Thrust's that NVIDIA's others include along the way, or once did, and ROCm's don't.
;
; `thrust::sequence(…)` after `#include <thrust/sort.h>` gets `<thrust/sequence.h>`.

(_
  scope: (_)
  name: [(identifier) @at (type_identifier) @at (_ name: (_) @at)]
  (#after? @at "thrust::"))
