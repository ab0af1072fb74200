// Compiles kernels from strings with NVRTC's calls and nvcc's options, and writes the code to kernels.co.
#include <nvrtc.h>

#include <cstdio>
#include <string>
#include <vector>

static const char* source = R"(
#include <cuda_fp16.h>
#include <cuda_bf16.h>
#include "own.h"
static_assert(warpSize == 32 && __CUDA_ARCH__ == 800 && FACTOR == 3 && sizeof(__ballot_sync(0xffffffff, 1)) == 4 && __LINE__ == 5, "");
static_assert(sizeof(Real) == 8 && Value * scale == 6, "");
extern "C" __global__ void sum(const __half2* in, __nv_bfloat16* out, unsigned* bytes) {
  float value = twice(__low2float(__hfma2_relu(in[threadIdx.x], in[0], in[1])));
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(0xffffffff, value, step);
  __syncwarp();
  if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = __float2bfloat16(__fdividef(value, FACTOR));
  atomicAdd(bytes, __dp4a(__vadd4(bytes[1], bytes[2]), 3u, 0u) + __half2int_rn(__shfl_xor_sync(~0u, in[2].x, 1)));
}
)";

static nvrtcResult compile(std::vector<const char*> options) {
  const char *texts[] = {"inline float twice(float x) { return 2 * x; }"}, *names[] = {"own.h"};
  nvrtcProgram program;
  if (nvrtcCreateProgram(&program, source, "sum.cu", 1, texts, names) != NVRTC_SUCCESS) return NVRTC_ERROR_INTERNAL_ERROR;
  const nvrtcResult result = nvrtcCompileProgram(program, int(options.size()), options.data());
  size_t size = 0;
  (void)nvrtcGetProgramLogSize(program, &size);
  std::string text(size, '\0');
  if (size > 1 && nvrtcGetProgramLog(program, &text[0]) == NVRTC_SUCCESS) std::puts(text.c_str());
  if (result == NVRTC_SUCCESS && nvrtcGetPTXSize(program, &size) == NVRTC_SUCCESS) {
    text.resize(size);
    (void)nvrtcGetPTX(program, &text[0]);
    FILE* file = std::fopen("kernels.co", "wb");
    std::fwrite(text.data(), 1, size, file), std::fclose(file);
  }
  (void)nvrtcDestroyProgram(&program);
  return result;
}

int main() {
  if (compile({"--maxrregcount"}) != NVRTC_ERROR_INVALID_OPTION) return 1;
  return compile({"--gpu-architecture=compute_80", "--std=c++11", "--use_fast_math", "--fmad=false", "-default-device", "--define-macro", "FACTOR=3",
                  "-DReal=double", "-DValue=3", "-Dscale=2", "-lineinfo", "--maxrregcount=64", "--extra-device-vectorization", "-I/usr/local/cuda/include"});
}
