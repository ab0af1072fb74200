#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void add(__half* one, __half2* two, __nv_bfloat16* three, __nv_bfloat162* four) {
  atomicAdd(one, one[1]);
  atomicAdd(two, two[1]);
  atomicAdd(three, three[1]);
  atomicAdd(four, four[1]);
  atomicAdd(one, 1.0f);
  one[2] = __hne(one[0], one[1]) + (four[0] < four[1]) + __hbneu2(four[0], __hgt2(four[0], __hisnan2(four[1])));
}
