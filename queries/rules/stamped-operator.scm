; Lets the operators on vectors that a macro stamps out win against HIP's.
;
; In `#define BOTH(op) __device__ float3 operator op(float3 a, float3 b) {…}`, the operator gets `HIPIFY_OVERRIDE`.

[(identifier) "operator"] @at
