// libcu++'s barriers and pipelines among several warps, and its complex numbers.
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/cmath>
#include <cuda/std/complex>

#include "expect.cuh"

namespace cg = cooperative_groups;
constexpr int THREADS = 160, ROUNDS = 5;
__device__ int numbers[ROUNDS * THREADS];

__global__ void fill() { numbers[blockIdx.x * THREADS + threadIdx.x] = blockIdx.x * 1000 + threadIdx.x; }

struct Count {
  int* phases;
  __device__ void operator()() const { ++*phases; }
};

__global__ void meet() {
  using Barrier = cuda::barrier<cuda::thread_scope_block, Count>;
  alignas(Barrier) __shared__ char room[sizeof(Barrier)];
  __shared__ int tile[THREADS], phases;
  Barrier* const barrier = reinterpret_cast<Barrier*>(room);
  if (threadIdx.x == 0) phases = 0, init(barrier, THREADS, Count{&phases});
  __syncthreads();
  for (int round = 0; round < ROUNDS; ++round) {
    tile[threadIdx.x] = numbers[round * THREADS + threadIdx.x];
    barrier->arrive_and_wait();
    EXPECT(tile[THREADS - 1 - threadIdx.x] == round * 1000 + THREADS - 1 - threadIdx.x && phases == 2 * round + 1);
    auto token = barrier->arrive();
    barrier->wait(cuda::std::move(token));
  }
  if (threadIdx.x >= 64) return barrier->arrive_and_drop();
  barrier->arrive_and_wait();
  barrier->arrive_and_wait();
  EXPECT(phases == 2 * ROUNDS + 2);
}

// With `producers`, those threads copy and the others read.
__global__ void stream(unsigned producers) {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ int tiles[2][THREADS];
  const auto block = cg::this_thread_block();
  auto pipeline = producers ? cuda::make_pipeline(block, &state, producers) : cuda::make_pipeline(block, &state);
  for (int round = 0; round < ROUNDS; ++round) {
    if (!producers || threadIdx.x < producers) {
      pipeline.producer_acquire();
      if (!producers) cuda::memcpy_async(block, tiles[round % 2], numbers + round * THREADS, sizeof tiles[0], pipeline);
      for (int at = threadIdx.x; producers && at < THREADS; at += producers) {
        cuda::memcpy_async(tiles[round % 2] + at, numbers + round * THREADS + at, cuda::aligned_size_t<4>(4), pipeline);
      }
      pipeline.producer_commit();
    }
    if (threadIdx.x >= producers) {
      pipeline.consumer_wait();
      EXPECT(tiles[round % 2][THREADS - 1 - threadIdx.x] == round * 1000 + THREADS - 1 - threadIdx.x);
      pipeline.consumer_release();
    }
  }
}

__global__ void turn() {
  using Complex = cuda::std::complex<float>;
  EXPECT(cuda::std::conj(given(2.0f)).real() == 2 && abs(pow(Complex(0, given(1.0f)), cuda::std::complex<double>(2)) + 1.0) < 1e-9);
  const Complex unit = cuda::std::exp(Complex(0, given(1.5707964f))), product = (1.0f + unit) * cuda::std::conj(1.0f + unit);
  EXPECT(cuda::std::abs(product - 2.0f) < 1e-6f && cuda::std::abs(cuda::std::sqrt(Complex(-4)).imag() - 2) < 1e-6f);
  EXPECT(cuda::std::floor(given(2.5)) == 2 && alignof(Complex) == 8 && Complex(3, 4) / Complex(0, 1) == Complex(4, -3));
}

int main() {
  fill<<<ROUNDS, THREADS>>>();
  meet<<<1, THREADS>>>();
  for (unsigned producers : {0, 32, 64}) stream<<<1, THREADS>>>(producers);
  turn<<<1, 1>>>();
  return verdict();
}
