; Keeps from the HIP compiler a project's declaration of something that its headers have in another form.
;
; `extern const uint3 threadIdx;`, as projects write it for their editors, goes under `#ifndef __HIP__`.

(_ declarator: (identifier) @at)
