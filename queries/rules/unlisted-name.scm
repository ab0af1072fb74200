; Reports a name in the toolkit's style that neither the tables nor the project define.
;
; It is most likely from a newer CUDA. Nothing is said if the program has a header that was not read.

([(identifier) (type_identifier)] @at
  (#listed? @at) (#first? @at))
