#pragma once
#include <cuda_runtime_api.h>

void add_up(const void* halves, void* total, cudaStream_t stream);
