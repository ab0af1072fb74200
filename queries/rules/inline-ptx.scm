; Gives PTX with an exact equivalent a HIP branch, and reports all other PTX.
;
; `asm("mov.u32 %0, %%laneid;" : "=r"(lane))` gets `lane = hipify_lane_id();`, and stays for NVIDIA.

; Where macros keep the statement from parsing, the keyword may be read as a name.
(["asm" "__asm__" "__asm" (identifier)] @at
  (#any-of? @at "asm" "__asm__" "__asm"))
