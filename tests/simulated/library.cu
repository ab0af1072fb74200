// What CUDA's headers give to the host, loads and stores with a cache hint, and calls that HIP refuses.
#include <cuda_profiler_api.h>

#include <cmath>
#include <cstdlib>
#include <type_traits>

#include "expect.cuh"

#define ON_HOST(...) ((__VA_ARGS__) ? void() : (printf("line %d fails\n", __LINE__), exit(1)))

__global__ void hints(short4* values) {
  values[0] = make_short4(1, 2, 3, 4);
  __stcg(values + 1, __ldcv(values));
  EXPECT(values[1].x == 1 && values[1].w == 4);
  EXPECT(__popc(given(0)) - 1 < 0 && __ffs(given(short(8))) == 4);
}

static bool is_near(double got, double wanted) { return std::fabs(got - wanted) <= 4e-15 * std::fabs(wanted); }

int main() {
  static_assert(std::is_same<decltype(min(1u, 1)), unsigned>::value, "");
  static_assert(std::is_same<decltype(max(1.0f, 1.0)), double>::value, "");
  ON_HOST(min(7, 9u) / 2 * 2 == 6 && min(-1, 1u) == 1 && max(size_t(1) << 40, size_t(2)) == size_t(1) << 40);
  ON_HOST(min(NAN, 2.5f) == 2.5f && llmax(-1, -2) == -1 && umin(-1, 1) == 1);
  ON_HOST(rsqrtf(4) == 0.5f && sinpi(1e9) == 0 && cospi(0.5) == 0 && cospi(3.0) == -1 && is_near(sinpi(1.0 / 6), 0.5));
  ON_HOST(is_near(erfinv(0.5), 0.47693627620446987) && is_near(std::erf(erfinv(1e-9)), 1e-9) && erfinv(-1.0) == -INFINITY);
  ON_HOST(is_near(normcdfinv(0.975), 1.959963984540054) && is_near(normcdf(1.0), 0.8413447460685429));
  ON_HOST(is_near(erfcx(1.0), 0.427583576155807) && std::isnan(erfcinv(3.0)));

  short4* values;
  cudaMalloc(&values, 2 * sizeof *values);
  const cudaMemsetParams fill = {values, 5, 7, 4, 256, 1};
  ON_HOST(fill.dst == values && fill.pitch == 5 && fill.value == 7 && fill.elementSize == 4 && fill.width == 256);
  ON_HOST(cudaProfilerStart() == cudaSuccess);
  hints<<<1, 1>>>(values);
  return verdict();
}
