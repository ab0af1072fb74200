void drop(void* p) { hipFree(p); }
