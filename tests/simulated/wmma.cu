// WMMA in every type and shape, with a tile for each of three warps, against a plain product.
#include <cuda_bf16.h>
#include <mma.h>

#include <type_traits>

#include "expect.cuh"

using namespace nvcuda;
constexpr int WARPS = 3, STRIDE = 48;

__device__ __align__(32) char tiles[3][WARPS][32 * STRIDE * sizeof(double)];

template <class Stored> __device__ Stored as(int value) { return Stored(float(value)); }

// `LeftCount` and `RightCount` are NVIDIA's numbers of elements, which nvcc confirms when it compiles this file.
template <int M, int N, int K, class Element, class Stored, class Sum, int LeftCount, int RightCount, class LeftOrder, class RightOrder>
__global__ void multiply(wmma::layout_t order) {
  const int warp = threadIdx.x / warpSize, lane = threadIdx.x % warpSize, least = std::is_unsigned<Stored>::value ? 100 : -3;
  Stored *as_left = reinterpret_cast<Stored*>(tiles[0][warp]), *as_right = reinterpret_cast<Stored*>(tiles[1][warp]);
  Sum* as_sums = reinterpret_cast<Sum*>(tiles[2][warp]);
  const auto a = [=](int row, int step) { return (row * 7 + step * 3 + warp) % 11 + least; };
  const auto b = [=](int step, int column) { return (step * 5 + column * column) % 37 + least; };
  const auto place = [](bool is_by_rows, int row, int column) { return is_by_rows ? row * STRIDE + column : column * STRIDE + row; };
  for (int i = lane; i < M * K; i += 32) as_left[place(std::is_same<LeftOrder, wmma::row_major>::value, i / K, i % K)] = as<Stored>(a(i / K, i % K));
  for (int i = lane; i < K * N; i += 32) as_right[place(std::is_same<RightOrder, wmma::row_major>::value, i / N, i % N)] = as<Stored>(b(i / N, i % N));
  for (int i = lane; i < M * N; i += 32) as_sums[place(order != wmma::mem_row_major, i / N, i % N)] = as<Sum>(-i);
  __syncwarp();

  wmma::fragment<wmma::matrix_a, M, N, K, Element, LeftOrder> left;
  wmma::fragment<wmma::matrix_b, M, N, K, Element, RightOrder> right;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> addend, sums;
  static_assert(left.num_elements == LeftCount && right.num_elements == RightCount && sums.num_elements == M * N / 32, "");
  wmma::load_matrix_sync(left, as_left, STRIDE);
  wmma::load_matrix_sync(right, as_right, STRIDE);
  wmma::load_matrix_sync(addend, as_sums, STRIDE, order == wmma::mem_row_major ? wmma::mem_col_major : wmma::mem_row_major);
  wmma::fill_fragment(sums, as<Sum>(1));
  wmma::mma_sync(sums, left, right, sums);
  for (int i = 0; i < sums.num_elements; ++i) sums.x[i] += addend.x[i];
  __syncwarp();
  wmma::store_matrix_sync(as_sums, sums, STRIDE, order);
  __syncwarp();
  for (int i = lane; i < M * N; i += 32) {
    int sum = 1 - i;
    for (int step = 0; step < K; ++step) sum += a(i / N, step) * b(step, i % N);
    EXPECT(float(as_sums[place(order == wmma::mem_row_major, i / N, i % N)]) == sum);
  }
}

template <int M, int N, int K, class Element, class Stored, class Sum, int LeftCount, int RightCount>
void in_both_orders() {
  multiply<M, N, K, Element, Stored, Sum, LeftCount, RightCount, wmma::row_major, wmma::col_major><<<1, 32 * WARPS>>>(wmma::mem_row_major);
  multiply<M, N, K, Element, Stored, Sum, LeftCount, RightCount, wmma::col_major, wmma::row_major><<<1, 32 * WARPS>>>(wmma::mem_col_major);
}

__global__ void rounding() { EXPECT(wmma::__float_to_tf32(given(1 + 0x1p-11f)) == 1 + 0x1p-10f); }

int main() {
  in_both_orders<16, 16, 16, half, half, half, 16, 16>();
  in_both_orders<32, 8, 16, half, half, float, 16, 16>();
  in_both_orders<8, 32, 16, half, half, half, 16, 16>();
  in_both_orders<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float, 8, 8>();
  in_both_orders<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, 4, 16>();
  in_both_orders<16, 16, 16, unsigned char, unsigned char, int, 8, 8>();
  in_both_orders<32, 8, 16, signed char, signed char, int, 16, 4>();
  in_both_orders<16, 16, 8, wmma::precision::tf32, float, float, 4, 4>();
  in_both_orders<8, 8, 4, double, double, double, 1, 1>();
  rounding<<<1, 1>>>();
  return verdict();
}
