; Reports a variable that is the GPU's in nvcc's device pass, and the host's in the other.
;
; `TABLE int primes[] = {2, 3};` is one, if `TABLE` has `__device__` only under `#ifdef __CUDA_ARCH__`.

([(identifier) (type_identifier)] @at
  (#listed? @at))
