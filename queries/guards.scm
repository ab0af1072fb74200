; Preprocessor guards. A condition is rebuilt as a tree from these captures, and then evaluated.

; `#ifdef __CUDA_ARCH__`, and `#ifndef`.
(preproc_ifdef name: (identifier) @guard.macro)

; The whole condition of an `#if` or `#elif`.
(preproc_if condition: (_) @guard.condition)

; `defined(__CUDACC__)`, with its brackets or without.
(preproc_defined (identifier) @operand) @guard.defined

(unary_expression operator: "!" argument: (_) @operand) @guard.not

(parenthesized_expression (_) @operand) @guard.parentheses

; `&&`, `||`, comparisons and arithmetic.
(binary_expression left: (_) @operand right: (_) @operand.right) @guard.binary
