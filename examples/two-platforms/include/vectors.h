#pragma once
#include <cuda_runtime_api.h>

constexpr int kBlockSize = 128;

int blocks_for(int count);
cudaError_t scale(float* values, int count, float factor, cudaStream_t stream);
cudaError_t sum(const float* values, int count, float* total, cudaStream_t stream);
