__device__ inline unsigned low(int n) { return min(threadIdx.x, n); }
