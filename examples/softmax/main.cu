// Runs the kernel, and checks that each row sums to 1.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>

#include "softmax.cuh"

int main() {
  if (const char* chosen = std::getenv("CUDA_VISIBLE_DEVICES")) std::printf("on GPU %s\n", chosen);

  constexpr int rows = 16;
  float* matrix;
  if (cudaMallocManaged(&matrix, rows * kColumns * sizeof(float)) != cudaSuccess) return 1;
  for (int i = 0; i < rows * kColumns; ++i) matrix[i] = std::sin(i) * (1 + i / kColumns);
  softmax<<<rows / kRowsPerBlock, kRowsPerBlock * 32>>>(matrix);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;

  int right = 0;
  for (float* row = matrix; row < matrix + rows * kColumns; row += kColumns) {
    right += std::fabs(std::accumulate(row, row + kColumns, 0.0) - 1) < 1e-4;
  }
  std::printf("%d of %d rows sum to 1\n", right, rows);
  return right != rows;
}
