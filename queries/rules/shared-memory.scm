; Reports a kernel that asks for more than AMD's 64 KiB of shared memory, or may.
;
; CUDA needs this attribute only above 48 KiB, so a size that isn't known is reported too.

(argument_list
  (identifier) @at . (_) @size
  (#any-of? @at "cudaFuncAttributeMaxDynamicSharedMemorySize" "hipFuncAttributeMaxDynamicSharedMemorySize"))
