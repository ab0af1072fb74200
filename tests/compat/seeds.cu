// Prints what each generator draws. nvcc builds it for the host, where NVIDIA's header is the reference.
#include <cstdio>
#define QUALIFIERS static inline __host__ __device__
#include <curand_kernel.h>

struct Draws {
  int count;
  double exact[4096], rounded[4096];

  __host__ __device__ void add(double whole, double near) { exact[count] = whole, rounded[count++] = near; }
};

template <class State>
__host__ __device__ State draw(Draws& out, unsigned long long seed) {
  State state;
  curand_init(seed, seed % 1000 * 77, seed % 7, &state);
  for (int round = 0; round < 3; ++round) {
    const unsigned word = curand(&state);
    out.add(word, curand_normal(&state));
    const float unit = curand_uniform(&state);
    out.add(unit, curand_normal_double(&state));
    const double fine = curand_uniform_double(&state);
    out.add(fine, round == 1 ? curand_log_normal(&state, 1, 0.5f) : curand_normal2(&state).y);
    out.add(0, curand_log_normal2_double(&state, 1, 0.5).x);
    skipahead(1000003, &state);
  }
  skipahead_sequence(3, &state);
  out.add(curand(&state), 0);
  return state;
}

__host__ __device__ void draw_all(Draws& out) {
  const unsigned long long seeds[] = {0, 1, 1234, 0x123456789abcdefull, ~0ull};
  for (unsigned long long seed : seeds) {
    draw<curandState>(out, seed);
    draw<curandStateXORWOW_t>(out, seed);
    draw<curandStateMRG32k3a>(out, seed);
    curandStatePhilox4_32_10_t state = draw<curandStatePhilox4_32_10_t>(out, seed);
    const float unit = curand_uniform4(&state).w;
    out.add(unit, curand_normal4(&state).z);
    const double fine = curand_uniform2_double(&state).y;
    out.add(fine, curand_normal4_double(&state).w);
    out.add(curand4(&state).z, 0);
  }
}

__global__ void on_gpu(Draws* out) { draw_all(*out); }

int main() {
  static Draws draws;
#ifdef ON_HOST
  draw_all(draws);
#else
  on_gpu<<<1, 1>>>(&draws);
#endif
  for (int at = 0; at < draws.count; ++at) printf("= %a %.9g\n", draws.exact[at], draws.rounded[at]);
}
