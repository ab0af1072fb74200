; Reports a file's first texture fetch.
;
; `tex2D<float>(texture, x, y)` doesn't compile for gfx942.

((identifier) @at
  (#any-of? @at "tex1D" "tex2D" "tex3D" "tex1Dfetch" "tex1DLayered" "tex2DLayered" "texCubemap" "tex2DLod"
    "tex2Dgather"))
