; Renames the platform macros that were named after compilers.
;
; `__HIP_PLATFORM_HCC__` becomes `__HIP_PLATFORM_AMD__`, unless its directive names both already.

((identifier) @at
  (#any-of? @at "__HIP_PLATFORM_HCC__" "__HIP_PLATFORM_NVCC__"))

; In directives:

((identifier) @at
  (#any-of? @at "__HIP_PLATFORM_HCC__" "__HIP_PLATFORM_NVCC__"))
