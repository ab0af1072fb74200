; Adds a header that NVIDIA's include along the way, and ROCm's don't.
;
; A file that uses `std::vector`, `uint32_t` or `cub::Max` and gets no declaration of it gains the include.

[(identifier) (type_identifier) (namespace_identifier)] @at
