void drop(void* p) { cudaFree(p); }
