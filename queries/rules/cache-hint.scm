; Reports loads that may be relied on to see other blocks' writes.
;
; `__ldcg(flag)` becomes a volatile load, but AMD's caches are not laid out as NVIDIA's are.

((identifier) @at
  (#any-of? @at "__ldcg" "__ldcv"))
