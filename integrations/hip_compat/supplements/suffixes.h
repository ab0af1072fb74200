// nvcc takes a macro that touches a string.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreserved-user-defined-literal"
#endif
