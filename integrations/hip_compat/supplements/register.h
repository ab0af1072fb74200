// nvcc takes `register` in C++17.
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wregister"
#endif
