// The supplied part of libcu++, in a kernel. nvcc compiles the same file against the real one.
#include <cuda/atomic>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/atomic>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "expect.cuh"

namespace cs = cuda::std;

struct alignas(4) Halves { short low, high; };
__device__ cuda::atomic<int, cuda::thread_scope_device> counter{5};
__device__ cuda::std::atomic<unsigned char> bytes[2];
__device__ double total;
__device__ float largest;
__device__ int numbers[200];

__global__ void atomics(cuda::atomic<long long>* shared_with_host) {
  __shared__ cuda::atomic<int*, cuda::thread_scope_block> cursor;
  __shared__ Halves both;
  if (threadIdx.x == 0) cursor.store(numbers, cuda::memory_order_release), both = {0, 0};
  __syncthreads();
  ++counter, counter -= 3, ++*shared_with_host;
  bytes[1].fetch_or(1 << threadIdx.x % 7, cs::memory_order_relaxed);
  *cursor.fetch_add(2) = 1;
  cuda::atomic_ref<double, cuda::thread_scope_device>(total).fetch_sub(0.5, cuda::memory_order_acq_rel);
  cuda::atomic_ref<float, cuda::thread_scope_system>{largest}.fetch_max(threadIdx.x);
  const cuda::atomic_ref<Halves, cuda::thread_scope_block> pair(both);
  Halves seen = pair;
  while (!pair.compare_exchange_weak(seen, Halves{short(seen.low + 1), short(seen.high - 1)})) {}
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
  __syncthreads();
  EXPECT(counter.load() == 5 - 2 * 96 && bytes[0] == 0 && bytes[1] == 0x7f && total == -48 && largest == 95);
  EXPECT(cursor.load() == numbers + 192 && numbers[190] == 1 && numbers[191] == 0 && both.low == 96 && both.high == -96);
  counter.wait(0);
  int own = 1;
  cs::atomic_ref mine(own);
  mine = 3;
  EXPECT(mine.exchange(4) == 3 && (mine ^= 1) == 5);
}

struct Fixed { int thousandths; };
template <> class cuda::std::numeric_limits<Fixed> {
 public:
  __device__ static Fixed max() { return {7}; }
};

__device__ cs::tuple<int, float> split(float value) { return {int(value), value - int(value)}; }

__global__ void values(cs::array<int, 3> given_array, cs::pair<int, char> given_pair) {
  static_assert(cs::is_same_v<cs::conditional_t<true, cs::make_unsigned_t<int>, void>, cs::uint32_t>);
  static_assert(cs::is_same<cs::tuple_element_t<1, cs::tuple<int, float>>, cs::remove_cvref_t<const float&>>::value);
  static_assert(cs::tuple_size_v<cs::array<int, 3>> == 3 && sizeof(cs::array<short, 3>) == 6);
  EXPECT(cs::numeric_limits<float>::lowest() < -3e38f && cs::numeric_limits<Fixed>::max().thousandths == 7);
  EXPECT(float(cs::numeric_limits<__nv_fp8_e4m3>::max()) == 448 && float(cs::numeric_limits<__nv_fp8_e5m2>::lowest()) == -57344);
  const cs::array<int, 3> rising{1, 2, 3};
  EXPECT(*rising.rbegin() == 3 && rising.rend() - rising.rbegin() == 3);
  using Half = cs::numeric_limits<__half>;
  using Brain = cs::numeric_limits<__nv_bfloat16>;
  EXPECT(float(Half::max()) == 65504 && float(Half::epsilon()) == 0x1p-10f && float(Half::min()) == 0x1p-14f);
  EXPECT(float(Brain::lowest()) == -0x1.fep127f && isinf(float(Brain::infinity())) && float(Brain::round_error()) == 0.5f);
  static_assert(Half::digits10 == 3 && Half::max_digits10 == 5 && Half::min_exponent == -13 && Brain::max_exponent == 128);

  int whole;
  float rest;
  cs::tie(whole, rest) = split(given(2.5f));
  EXPECT(whole == 2 && rest == 0.5f);
  cs::tie(whole, cs::ignore) = given_pair;
  auto [count, letter] = given_pair;
  EXPECT(whole == 4 && count == 4 && letter == 'x');
  auto first = cs::make_tuple(1, 2.f), second = split(7);
  cs::swap(first, second);
  second = first;
  EXPECT(second == cs::make_tuple(7, 0.f) && cs::get<2>(cs::tuple_cat(first, given_pair)) == 4);
  EXPECT(cs::apply([](int left, float right) { return left + right; }, second) == 7);
  given_pair = cs::make_pair(cs::exchange(whole, 9), 'a');
  EXPECT(given_pair < cs::pair(4, 'b') && whole == 9);

  cs::array<int, 3> other;
  other.fill(2);
  other.swap(given_array);
  auto [x, y, z] = other;
  for (int each : given_array) whole += each;
  EXPECT(whole == 15 && x + y + z == 6 && cs::get<2>(other) == other.back() && other < given_array && other != cs::array{1, 2, 4});
  EXPECT(cs::plus<>{}(1, 0.5) == 1.5 && cs::greater<int>{}(2, 1) && cuda::maximum<>{}(1, 2.5) == 2.5 && cs::identity{}(3) == 3);
}

int main() {
  cuda::atomic<long long>* count;
  cudaMallocManaged(&count, sizeof *count);
  count->store(4);
  atomics<<<1, 96>>>(count);
  values<<<1, 1>>>({1, 2, 3}, {4, 'x'});
  return verdict() || count->exchange(0) != 100;
}
