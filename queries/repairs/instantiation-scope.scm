; Writes out the namespace of an explicit instantiation.
;
; After `using namespace mesh;`, nvcc takes `template struct Buffer<float>;`, and clang wants `mesh::Buffer<float>`.

[(identifier) (type_identifier) (namespace_identifier)] @at
