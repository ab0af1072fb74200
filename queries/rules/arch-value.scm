; Reports `__CUDA_ARCH__` outside conditions, where it doesn't count as 0 and so doesn't compile.
;
; `printf("%d", __CUDA_ARCH__)` needs a person, and so does `#define ARCH __CUDA_ARCH__`.

([(identifier) (type_identifier) (namespace_identifier) (field_identifier)] @at
  (#eq? @at "__CUDA_ARCH__"))
