; Kernel launches and CUDA's own syntax. Only tree-sitter-cuda has these nodes.

; `<<<grid, block, bytes, stream>>>`.
(kernel_call_syntax) @launch
(kernel_call_syntax (_) @launch.configuration)
