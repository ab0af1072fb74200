; Writes out the scope of a project's name that the headers of the HIP compiler have too.
;
; clang includes `<complex>` in every source. After `using namespace std;` and `typedef float real;`, `real x;` becomes `::real x;`.

[(identifier) (type_identifier) (namespace_identifier)] @at
