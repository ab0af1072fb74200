; Handles case labels that collide, because two of CUDA's names have one in HIP.
;
; The later label is put under a guard if both lead to the same code, and reported if not. A label that HIP
; lacks is guarded too, since no HIP call returns that value.

(case_statement value: (identifier) @at
  (#listed? @at) (#free? @at)) @label
