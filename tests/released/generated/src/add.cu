#include "sum.h"

__global__ void add(int* v) { *v = sum(*v); }
