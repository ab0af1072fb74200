; Handles overloads that collide, because two of CUDA's types have one name in HIP.
;
; `check(CUresult)` and `check(cudaError_t)` both take a `hipError_t`. The later one is put under a guard if
; the two are equal or only fetch the error's text, and reported if not.

(parameter_declaration type: (_) @at
  (#listed? @at) (#free? @at))

; A specialization, such as `template <> void destroy<cublasHandle_t>(void* handle)`.
(type_descriptor type: (_) @at
  (#listed? @at) (#free? @at))
