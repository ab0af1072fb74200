// WMMA in every type and shape, with a tile for each of three warps, against a plain product.
#include <cuda_bf16.h>
#include <mma.h>

#include <type_traits>

#include "expect.cuh"

using namespace nvcuda;
constexpr int WARPS = 3, STRIDE = 48;

__device__ __align__(32) char tiles[3][WARPS][32 * STRIDE * sizeof(double)];

template <class Stored> __device__ Stored as(int value) { return Stored(float(value)); }

// With `apart`, each warp multiplies while its neighbour doesn't.
template <int M, int N, int K, class Element, class Stored, class Sum, class LeftOrder, class RightOrder>
__global__ void multiply(wmma::layout_t order, bool apart) {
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
  wmma::load_matrix_sync(left, as_left, STRIDE);
  wmma::load_matrix_sync(right, as_right, STRIDE);
  wmma::load_matrix_sync(addend, as_sums, STRIDE, order == wmma::mem_row_major ? wmma::mem_col_major : wmma::mem_row_major);
  wmma::fill_fragment(sums, as<Sum>(1));
  if (apart && warp % 2) wmma::mma_sync(sums, left, right, sums);
  __syncthreads();
  if (!apart || warp % 2 == 0) wmma::mma_sync(sums, left, right, sums);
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

template <int M, int N, int K, class Element, class Stored, class Sum>
void in_both_orders() {
  multiply<M, N, K, Element, Stored, Sum, wmma::row_major, wmma::col_major><<<1, 32 * WARPS>>>(wmma::mem_row_major, false);
  multiply<M, N, K, Element, Stored, Sum, wmma::row_major, wmma::col_major><<<1, 32>>>(wmma::mem_row_major, false);
  multiply<M, N, K, Element, Stored, Sum, wmma::row_major, wmma::col_major><<<1, 32 * WARPS>>>(wmma::mem_row_major, true);
  multiply<M, N, K, Element, Stored, Sum, wmma::col_major, wmma::row_major><<<1, 32 * WARPS>>>(wmma::mem_col_major, false);
}

// One warp's NaN doesn't reach the other.
__global__ void keep_apart() {
  const bool is_spoilt = threadIdx.x < 32;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(left, half(is_spoilt ? NAN : 2));
  wmma::fill_fragment(right, half(is_spoilt ? INFINITY : 3));
  wmma::fill_fragment(sums, 1);
  wmma::mma_sync(sums, left, right, sums);
  for (int i = 0; i < sums.num_elements; ++i) EXPECT(is_spoilt ? isnan(sums.x[i]) : sums.x[i] == 97);
}

__global__ void rounding() { EXPECT(wmma::__float_to_tf32(given(1 + 0x1p-11f)) == 1 + 0x1p-10f); }

int main() {
  in_both_orders<16, 16, 16, half, half, half>();
  in_both_orders<32, 8, 16, half, half, float>();
  in_both_orders<8, 32, 16, half, half, half>();
  in_both_orders<16, 16, 16, __nv_bfloat16, __nv_bfloat16, float>();
  in_both_orders<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float>();
  in_both_orders<16, 16, 16, unsigned char, unsigned char, int>();
  in_both_orders<32, 8, 16, signed char, signed char, int>();
  in_both_orders<16, 16, 8, wmma::precision::tf32, float, float>();
  in_both_orders<8, 8, 4, double, double, double>();
  in_both_orders<16, 16, 16, signed char, signed char, int>();
  keep_apart<<<1, 64>>>();
  rounding<<<1, 1>>>();
  return verdict();
}
