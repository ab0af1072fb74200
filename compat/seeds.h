// cuRAND's numbers from a seed, for XORWOW, Philox and MRG32k3a. rocRAND steps and skips as cuRAND does, but it seeds otherwise, and makes
// its floats otherwise. The constants are those of NVIDIA's header.
#if HIPIFY_AMD_KERNELS
// A program may define QUALIFIERS later, to call these functions on the host too.
#ifdef QUALIFIERS
#include <hiprand/hiprand_kernel.h>
#else
#define QUALIFIERS __forceinline__ __host__ __device__
#include <hiprand/hiprand_kernel.h>
#undef QUALIFIERS
#endif

namespace hipify {
namespace seeds {
using xorwow = rocrand_state_xorwow;
using philox = rocrand_state_philox4x32_10;
using mrg = rocrand_state_mrg32k3a;

// rocRAND's state is protected.
template <class Engine> struct inside : Engine { using Engine::m_state; };
#define HIPIFY_STATE(Engine, engine) ((engine).*&inside<Engine>::m_state)

__host__ __device__ inline void start(xorwow& engine, unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
  const unsigned low = 1099087573u * (static_cast<unsigned>(seed) ^ 0xaad26b49u), high = 2591861531u * (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddu);
  const unsigned words[] = {123456789u + low, 362436069u ^ low, 521288629u + high, 88675123u ^ high, 5783321u + low};
  __builtin_memcpy(HIPIFY_STATE(xorwow, engine).x, words, sizeof words);
  HIPIFY_STATE(xorwow, engine).d = 6615241u + low + high;
  engine.discard_subsequence(subsequence);
  engine.discard(offset);
}
__host__ __device__ inline void start(philox& engine, unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
  rocrand_init(seed, subsequence, offset, &engine);
}
__host__ __device__ inline void start(mrg& engine, unsigned long long seed, unsigned long long subsequence, unsigned long long offset) {
  const unsigned long long halves[] = {seed ? (seed & 0xffffffffu) ^ 0x55555555u : 1, seed ? seed >> 32 ^ 0xaaaaaaaau : 1};
  for (int index = 0; index < 3; ++index) {
    HIPIFY_STATE(mrg, engine).g1[index] = static_cast<unsigned>(12345 * halves[index % 2] % 4294967087u);
    HIPIFY_STATE(mrg, engine).g2[index] = static_cast<unsigned>(12345 * halves[1 - index % 2] % 4294944443u);
  }
  engine.discard_subsequence(subsequence);
  engine.discard(offset);
}

template <class Engine> __host__ __device__ inline unsigned bits(Engine& engine) { return rocrand(&engine); }
__host__ __device__ inline unsigned bits(mrg& engine) { return static_cast<unsigned>(engine.next() * 1.000000048662); }

// Uniform numbers are above 0, and at most 1.
__host__ __device__ inline float to_float(unsigned word) { return word * 0x1p-32f + 0x1p-33f; }
template <class Engine> __host__ __device__ inline float uniform(Engine& engine, float) { return to_float(bits(engine)); }
template <class Engine>
__host__ __device__ inline double of_two_words(Engine& engine) {
  const unsigned long long low = bits(engine), high = bits(engine);
  return (low ^ high << 21) * 0x1p-53 + 0x1p-54;
}
__host__ __device__ inline double of_two_words(mrg& engine) { return engine.next() * 2.3283065498378288e-10; }
template <class Engine> __host__ __device__ inline double uniform(Engine& engine, double) { return of_two_words(engine); }
__host__ __device__ inline double uniform(philox& engine, double) { return bits(engine) * 0x1p-32 + 0x1p-32; }
__host__ __device__ inline float uniform(mrg& engine, float) { return static_cast<float>(of_two_words(engine)); }

// Box and Muller's pair.
template <class Engine>
__host__ __device__ inline void two_normals(Engine& engine, float* pair) {
  const float size = sqrtf(-2 * logf(uniform(engine, 0.0f))), angle = uniform(engine, 0.0f) * 6.2831855f;
  pair[0] = size * sinf(angle), pair[1] = size * cosf(angle);
}
template <class Engine>
__host__ __device__ inline void two_normals(Engine& engine, double* pair) {
  const double size = sqrt(-2 * log(of_two_words(engine))), angle = of_two_words(engine) * 6.283185307179586;
  pair[0] = size * sin(angle), pair[1] = size * cos(angle);
}

// A log-normal number, or with `is_log` off the normal one itself.
template <class Real>
struct shape {
  bool is_log;
  Real mean, deviation;

  __host__ __device__ Real operator()(Real normal) const { return is_log ? static_cast<Real>(exp(mean + deviation * normal)) : normal; }
};

// The second of a pair waits in the state, or else NaN does. Its last bit says which of the two distributions may take it.
template <class Engine, class Real>
__host__ __device__ inline Real one_normal(Engine& engine, Real& waiting, shape<Real> of) {
  using Bits = typename piece<sizeof(Real)>::type;
  const Bits held = bit_cast<Bits>(waiting);
  Real pair[2] = {waiting};
  waiting = bit_cast<Real>(~Bits(0));
  if (held != ~Bits(0) && (held & 1) == of.is_log) return pair[0];
  two_normals(engine, pair);
  waiting = bit_cast<Real>(static_cast<Bits>((bit_cast<Bits>(of(pair[1])) & ~Bits(1)) | of.is_log));
  return of(pair[0]);
}

template <class Vector, class Engine, class Real>
__host__ __device__ inline Vector normals(Engine& engine, shape<Real> of) {
  Real all[sizeof(Vector) / sizeof(Real)];
  for (size_t index = 0; index < sizeof all / sizeof *all; index += 2) two_normals(engine, all + index);
  for (Real& each : all) each = of(each);
  return bit_cast<Vector>(all);
}
}  // namespace seeds
}  // namespace hipify

#define HIPIFY_DRAW(Result, name, State, Engine, parameters, ...)                         \
  HIPIFY_CORRECTION __host__ __device__ Result name(State* state HIPIFY_LIST parameters) { \
    using namespace hipify::seeds;                                                        \
    Engine& engine = *state;                                                              \
    return __VA_ARGS__;                                                                   \
  }
#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_NORMALS(State, Engine, Real, count, suffix)                                                                             \
  HIPIFY_DRAW(Real##count, hiprand_normal##count##suffix, State, Engine, (), normals<Real##count>(engine, shape<Real>{}))              \
  HIPIFY_DRAW(Real##count, hiprand_log_normal##count##suffix, State, Engine, (, Real mean, Real deviation),                            \
              normals<Real##count>(engine, shape<Real>{true, mean, deviation}))
#define HIPIFY_REALS(State, Engine, Real, suffix)                                                                                      \
  HIPIFY_DRAW(Real, hiprand_uniform##suffix, State, Engine, (), uniform(engine, Real()))                                               \
  HIPIFY_DRAW(Real, hiprand_normal##suffix, State, Engine, (), one_normal(engine, HIPIFY_STATE(Engine, engine).boxmuller_##Real, shape<Real>{})) \
  HIPIFY_DRAW(Real, hiprand_log_normal##suffix, State, Engine, (, Real mean, Real deviation),                                          \
              one_normal(engine, HIPIFY_STATE(Engine, engine).boxmuller_##Real, shape<Real>{true, mean, deviation}))                   \
  HIPIFY_NORMALS(State, Engine, Real, 2, suffix)
#define HIPIFY_GENERATOR(State, Engine)                                                                                                \
  HIPIFY_CORRECTION __host__ __device__ void hiprand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset, \
                                                          State* state) {                                                              \
    using namespace hipify::seeds;                                                                                                     \
    Engine& engine = *state;                                                                                                           \
    start(engine, seed, subsequence, offset);                                                                                          \
    HIPIFY_STATE(Engine, engine).boxmuller_float = hipify::bit_cast<float>(~0u);                                                       \
    HIPIFY_STATE(Engine, engine).boxmuller_double = hipify::bit_cast<double>(~0ull);                                                   \
  }                                                                                                                                    \
  HIPIFY_DRAW(unsigned, hiprand, State, Engine, (), bits(engine))                                                                      \
  HIPIFY_REALS(State, Engine, float, )                                                                                                 \
  HIPIFY_REALS(State, Engine, double, _double)
HIPIFY_GENERATOR(hiprandState_t, xorwow)
HIPIFY_GENERATOR(hiprandStateXORWOW_t, xorwow)
HIPIFY_GENERATOR(hiprandStateMRG32k3a_t, mrg)
HIPIFY_GENERATOR(hiprandStatePhilox4_32_10_t, philox)
HIPIFY_NORMALS(hiprandStatePhilox4_32_10_t, philox, float, 4, )
HIPIFY_NORMALS(hiprandStatePhilox4_32_10_t, philox, double, 4, _double)
HIPIFY_DRAW(double2, hiprand_uniform2_double, hiprandStatePhilox4_32_10_t, philox, (), double2{of_two_words(engine), of_two_words(engine)})
HIPIFY_DRAW(double4, hiprand_uniform4_double, hiprandStatePhilox4_32_10_t, philox, (),
            double4{of_two_words(engine), of_two_words(engine), of_two_words(engine), of_two_words(engine)})
HIPIFY_CORRECTION __host__ __device__ float4 hiprand_uniform4(hiprandStatePhilox4_32_10_t* state) {
  using hipify::seeds::to_float;
  const uint4 words = rocrand4(state);
  return make_float4(to_float(words.x), to_float(words.y), to_float(words.z), to_float(words.w));
}
// hipRAND's skips only a subsequence.
HIPIFY_CORRECTION __host__ __device__ void skipahead_sequence(unsigned long long count, hiprandStateMRG32k3a_t* state) { state->discard_sequence(count); }
#undef HIPIFY_GENERATOR
#undef HIPIFY_REALS
#undef HIPIFY_NORMALS
#undef HIPIFY_LIST
#undef HIPIFY_DRAW
#undef HIPIFY_STATE
#endif
