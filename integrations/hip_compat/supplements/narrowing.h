// nvcc takes signed numbers in the braces of a dim3.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#endif
