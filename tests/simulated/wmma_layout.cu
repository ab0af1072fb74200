// A program that relies on where NVIDIA's fragments have their elements.
#include <cuda_bf16.h>
#include <mma.h>

#include "expect.cuh"

using namespace nvcuda;

// `LeftCount` and `RightCount` are NVIDIA's numbers of elements.
template <int M, int N, class Element, class Sum, int LeftCount, int RightCount>
__global__ void multiply() {
  __shared__ __align__(32) Element lefts[2][M * 16], rights[2][16 * N];
  __shared__ __align__(32) Sum results[2][M * N];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const auto a = [=](int row, int step) { return (row * 7 + step * 3 + warp) % 11; };
  const auto b = [=](int step, int column) { return (step * 5 + column * column) % 37; };
  const auto product = [=](int row, int column) {
    int sum = 0;
    for (int step = 0; step < 16; ++step) sum += a(row, step) * b(step, column);
    return sum;
  };
  for (int i = lane; i < M * 16; i += 32) lefts[warp][i] = Element(float(a(i / 16, i % 16)));
  for (int i = lane; i < 16 * N; i += 32) rights[warp][i] = Element(float(b(i / N, i % N)));
  __syncwarp();

  wmma::fragment<wmma::matrix_a, M, N, 16, Element, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, M, N, 16, Element, wmma::row_major> right;
  wmma::fragment<wmma::accumulator, M, N, 16, Sum> sums;
  EXPECT(left.num_elements == LeftCount && right.num_elements == RightCount && sums.num_elements == 8);
  wmma::load_matrix_sync(left, lefts[warp], 16);
  wmma::load_matrix_sync(right, rights[warp], N);
  wmma::fill_fragment(sums, 0);
  wmma::mma_sync(sums, left, right, sums);
  for (int i = 0; i < 8 && M == N; ++i) EXPECT(sums.x[i] == product(lane / 4 + i / 2 % 2 * 8, lane % 4 * 2 + i % 2 + i / 4 * 8));
  wmma::store_matrix_sync(results[warp], sums, N, wmma::mem_row_major);
  __syncwarp();
  for (int i = lane; i < M * N; i += 32) EXPECT(results[warp][i] == product(i / N, i % N));
}

int main() {
  multiply<16, 16, half, float, 16, 16><<<1, 64>>>();
  multiply<32, 8, half, float, 16, 16><<<1, 64>>>();
  multiply<8, 32, __nv_bfloat16, float, 4, 16><<<1, 64>>>();
  multiply<16, 16, __nv_bfloat16, float, 8, 8><<<1, 64>>>();
  multiply<16, 16, unsigned char, int, 8, 8><<<1, 64>>>();
  multiply<32, 8, signed char, int, 16, 4><<<1, 64>>>();
  return verdict();
}
