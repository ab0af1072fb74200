; Reports a project's own copy of a toolkit header, through which it calls NVIDIA's library.
;
; `typedef struct CUctx_st *CUcontext;` is a handle of NVIDIA's driver, and no rename makes it HIP's.

(type_definition
  type: (_ name: (_) @tag)
  declarator: (_ declarator: (type_identifier) @at)
  (#listed? @at) (#declared? @at))
