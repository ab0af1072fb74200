// A project's operators on vectors, in each form that HIP's own would win against, or clash with.
#include <type_traits>
#include <cuComplex.h>
#include <thrust/functional.h>

#include "expect.cuh"

typedef cuFloatComplex Number;

// The scalar needs converting.
__host__ __device__ inline Number operator+(const Number& a, float b) { return {a.x + b, a.y}; }
__host__ __device__ inline Number& operator-=(Number& a, float b) { return a.x -= b, a; }

template <class T> constexpr bool is_complex = std::is_same<T, Number>::value || std::is_same<T, cuDoubleComplex>::value;
template <class T, class = std::enable_if_t<is_complex<T>>>
__host__ __device__ T operator*(const T& a, const T& b) { return T{a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
template <class T, class = std::enable_if_t<is_complex<T>>>
__host__ __device__ T operator-(const T& a) { return T{-a.x, a.y}; }

// Only the first element counts.
#define BY_KEY(symbol) __host__ __device__ inline bool operator symbol(int2 a, int2 b) { return a.x symbol b.x; }
BY_KEY(==)
BY_KEY(!=)

// One number of 64 bits.
__host__ __device__ inline uint2 operator<<(uint2 a, int count) { return {a.x << count, a.y << count | a.x >> (32 - count)}; }

// Both operands need converting.
struct Quaternion {
  float w;
  __host__ __device__ Quaternion(float4 v) : w(v.w) {}
};
__host__ __device__ inline float operator/(Quaternion a, Quaternion b) { return a.w / b.w; }

struct Point : float3 {
  __host__ __device__ Point(float value) { x = y = z = value; }
  __host__ __device__ float operator*(float scale) const { return x * scale; }
};

template <class T> __host__ __device__ T square(T value) { return value * value; }

#define CHECKS(CHECK, z)                                                                     \
  CHECK((z + 1).x == 6 && (z + 1).y == 2 && (z + 1.0).y == 2);                               \
  CHECK(square(z).x == 21 && square(make_cuDoubleComplex(1, 2)).y == 4 && (-z).y == 2);      \
  CHECK(thrust::multiplies<Number>()(z, z).y == 20 && (z -= 1).y == 2);                      \
  CHECK(make_int2(1, 2) == make_int2(1, 3) && !(make_int2(1, 2) != make_int2(1, 3)));        \
  CHECK((make_uint2(0x80000000u, 0) << 1u).y == 1);                                          \
  CHECK(make_float4(0, 0, 0, 6) / make_float4(1, 1, 1, 3) == 2 && Point(3) * 2 == 6);

__global__ void operate(Number z, int host_failures) {
  CHECKS(EXPECT, z)
  EXPECT(host_failures == 0);
}

int main() {
  int failed = 0;
  Number z = {5, 2};
#define ON_HOST(...) failed += !(__VA_ARGS__)
  CHECKS(ON_HOST, z)
  operate<<<1, 1>>>(make_cuFloatComplex(5, 2), failed);
  return verdict();
}
