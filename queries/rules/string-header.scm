; Adds `<string.h>`, which NVIDIA's headers include along the way and ROCm's don't.
;
; A `.cu` file may call `strlen` on the host with no include.

(_
  function: [(_ name: (identifier) @at) (identifier) @at]
  arguments: (_) @arguments
  (#any-of? @at "memcpy" "memset" "memcmp" "memmove" "memchr" "strlen" "strcmp" "strncmp" "strcpy" "strncpy"
    "strcat" "strncat" "strchr" "strrchr" "strstr" "strtok" "strdup" "strerror" "strcasecmp" "strncasecmp"
    "strspn" "strcspn" "bzero"))
