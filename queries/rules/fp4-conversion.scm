; Reports a file's first use of fp4 or fp6, whose conversions differ in HIP.
;
; HIP ignores `cudaRoundZero`, and widens -0 to a half of 32768.

[(identifier) (type_identifier)] @at
