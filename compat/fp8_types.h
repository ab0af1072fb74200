// The fp8 types with CUDA's conversions. A member can't be overridden, so each of HIP's types gets a
// derived one that takes over its name. HIP's also read e5m2's infinity as a finite number, and swap
// the two pairs that make a vector of four.
#if HIPIFY_AMD_KERNELS

namespace hipify {
template <class Base>
struct fp8_storage : Base {
  __host__ __device__ fp8_storage() = default;
  __host__ __device__ fp8_storage(const Base& same) : Base(same) {}

 protected:
  __host__ __device__ static Base holding(decltype(Base::__x) code) { return __builtin_bit_cast(Base, code); }
  template <class Real>
  __host__ __device__ static unsigned encoded(Real value) { return to_fp8(value, __HIP_SATFINITE, Base::__default_interpret); }
  template <class Real>
  __host__ __device__ static unsigned encoded(Real low, Real high) { return encoded(low) | encoded(high) << 8; }
  __host__ __device__ float at(int index) const { return from_fp8(this->__x >> 8 * index, Base::__default_interpret); }
};

template <class Base>
struct fp8_scalar : fp8_storage<Base> {
  using fp8_storage<Base>::fp8_storage;
  __host__ __device__ fp8_scalar() = default;
  __host__ __device__ fp8_scalar(float value) : fp8_scalar(this->holding(this->encoded(value))) {}
  __host__ __device__ fp8_scalar(double value) : fp8_scalar(this->holding(this->encoded(value))) {}
  __host__ __device__ fp8_scalar(__half value) : fp8_scalar(__half2float(value)) {}
  __host__ __device__ fp8_scalar(__hip_bfloat16 value) : fp8_scalar(__bfloat162float(value)) {}

  __host__ __device__ operator float() const { return this->at(0); }
  __host__ __device__ operator double() const { return this->at(0); }
  __host__ __device__ operator bool() const { return this->at(0) != 0; }
  __host__ __device__ operator __half() const { return __float2half(this->at(0)); }
  __host__ __device__ operator __hip_bfloat16() const { return __float2bfloat16(this->at(0)); }

#define HIPIFY_TO(Integer) \
  __host__ __device__ operator Integer() const { return to_integer<Integer>(this->at(0)); }
#define HIPIFY_TO_AND_FROM(Integer) \
  HIPIFY_TO(Integer) __host__ __device__ fp8_scalar(Integer value) : fp8_scalar(static_cast<float>(value)) {}
  HIPIFY_TO(char)
  HIPIFY_TO(signed char)
  HIPIFY_TO(unsigned char)
  HIPIFY_TO_AND_FROM(short)
  HIPIFY_TO_AND_FROM(unsigned short)
  HIPIFY_TO_AND_FROM(int)
  HIPIFY_TO_AND_FROM(unsigned)
  HIPIFY_TO_AND_FROM(long)
  HIPIFY_TO_AND_FROM(unsigned long)
  HIPIFY_TO_AND_FROM(long long)
  HIPIFY_TO_AND_FROM(unsigned long long)
#undef HIPIFY_TO_AND_FROM
#undef HIPIFY_TO
};

template <class Base>
struct fp8_pair : fp8_storage<Base> {
  using fp8_storage<Base>::fp8_storage;
  __host__ __device__ fp8_pair() = default;
  __host__ __device__ fp8_pair(float2 value) : fp8_pair(this->holding(this->encoded(value.x, value.y))) {}
  __host__ __device__ fp8_pair(double2 value) : fp8_pair(this->holding(this->encoded(value.x, value.y))) {}
  __host__ __device__ fp8_pair(__half2 value) : fp8_pair(__half22float2(value)) {}
  __host__ __device__ fp8_pair(__hip_bfloat162 value) : fp8_pair(__bfloat1622float2(value)) {}

  __host__ __device__ operator float2() const { return make_float2(this->at(0), this->at(1)); }
  __host__ __device__ operator __half2() const { return __floats2half2_rn(this->at(0), this->at(1)); }
};

template <class Base>
struct fp8_quad : fp8_storage<Base> {
  using fp8_storage<Base>::fp8_storage;
  __host__ __device__ fp8_quad() = default;
  __host__ __device__ fp8_quad(float4 value) : fp8_quad(joined(value)) {}
  __host__ __device__ fp8_quad(double4 value) : fp8_quad(joined(value)) {}
  __host__ __device__ fp8_quad(__half2 low, __half2 high) : fp8_quad(widened(low, high)) {}
  __host__ __device__ fp8_quad(__hip_bfloat162 low, __hip_bfloat162 high) : fp8_quad(widened(low, high)) {}

  __host__ __device__ operator float4() const { return make_float4(this->at(0), this->at(1), this->at(2), this->at(3)); }

 private:
  template <class Vector>
  __host__ __device__ static Base joined(Vector value) {
    return fp8_quad::holding(fp8_quad::encoded(value.x, value.y) | fp8_quad::encoded(value.z, value.w) << 16);
  }
  template <class Pair>
  __host__ __device__ static float4 widened(Pair low, Pair high) {
    return make_float4(__low2float(low), __high2float(low), __low2float(high), __high2float(high));
  }
};
}  // namespace hipify

// Each is a class and no alias, since programs declare these types ahead.
#define HIPIFY_FP8_TYPE(name, shape) \
  struct hipify_##name : hipify::shape<__hip_##name> { using shape::shape; };
HIPIFY_FP8_TYPE(fp8_e4m3, fp8_scalar)
HIPIFY_FP8_TYPE(fp8_e5m2, fp8_scalar)
HIPIFY_FP8_TYPE(fp8x2_e4m3, fp8_pair)
HIPIFY_FP8_TYPE(fp8x2_e5m2, fp8_pair)
HIPIFY_FP8_TYPE(fp8x4_e4m3, fp8_quad)
HIPIFY_FP8_TYPE(fp8x4_e5m2, fp8_quad)
#undef HIPIFY_FP8_TYPE
#endif

// Host compilers get the same names, so that their symbols link with the kernels' files.
#if HIPIFY_AMD
#define __hip_fp8_e4m3 hipify_fp8_e4m3
#define __hip_fp8_e5m2 hipify_fp8_e5m2
#define __hip_fp8x2_e4m3 hipify_fp8x2_e4m3
#define __hip_fp8x2_e5m2 hipify_fp8x2_e5m2
#define __hip_fp8x4_e4m3 hipify_fp8x4_e4m3
#define __hip_fp8x4_e5m2 hipify_fp8x4_e5m2
#endif
