; Preprocessor guards. A condition is rebuilt as a tree from these captures, and then evaluated.

; `#ifdef __CUDA_ARCH__`, and `#ifndef`.
(preproc_ifdef name: (identifier) @guard.macro)

; The whole condition of an `#if` or `#elif`.
condition: (_) @guard.condition

; `defined(__CUDACC__)`, with its brackets or without.
(preproc_defined (identifier) @operand) @guard.defined

(unary_expression) @guard.unary

(parenthesized_expression) @guard.parentheses

; `&&`, `||`, comparisons and arithmetic. The operands are those that start and end where it does.
(binary_expression) @guard.binary
left: (_) @guard.left
right: (_) @guard.right
