// CUDA's overloads for float of the maths functions that C++ lacks. Without them the double form is called.
#if HIPIFY_AMD_KERNELS
#include <math.h>

#define HIPIFY_OF_FLOAT(spaces, name) \
  HIPIFY_FALLBACK spaces float name(float value) { return name##f(value); }
#define HIPIFY_OF_ORDER(name) \
  HIPIFY_FALLBACK __host__ __device__ float name(int order, float value) { return name##f(order, value); }
#define HIPIFY_OF_ANGLE(spaces, name) \
  HIPIFY_FALLBACK spaces void name(float angle, float* sine, float* cosine) { name##f(angle, sine, cosine); }

// The C library has these for the host.
HIPIFY_OF_FLOAT(__host__ __device__, exp10)
HIPIFY_OF_FLOAT(__host__ __device__, j0)
HIPIFY_OF_FLOAT(__host__ __device__, j1)
HIPIFY_OF_FLOAT(__host__ __device__, y0)
HIPIFY_OF_FLOAT(__host__ __device__, y1)
HIPIFY_OF_ORDER(jn)
HIPIFY_OF_ORDER(yn)
HIPIFY_OF_ANGLE(__host__ __device__, sincos)

// The part host_math has those of these that the host may call.
HIPIFY_OF_FLOAT(__device__, cospi)
HIPIFY_OF_FLOAT(__device__, cyl_bessel_i0)
HIPIFY_OF_FLOAT(__device__, cyl_bessel_i1)
HIPIFY_OF_FLOAT(__device__, erfcinv)
HIPIFY_OF_FLOAT(__device__, erfcx)
HIPIFY_OF_FLOAT(__device__, erfinv)
HIPIFY_OF_FLOAT(__device__, normcdf)
HIPIFY_OF_FLOAT(__device__, normcdfinv)
HIPIFY_OF_FLOAT(__device__, rcbrt)
HIPIFY_OF_FLOAT(__device__, rsqrt)
HIPIFY_OF_FLOAT(__device__, sinpi)
HIPIFY_OF_ANGLE(__device__, sincospi)
#undef HIPIFY_OF_ANGLE
#undef HIPIFY_OF_ORDER
#undef HIPIFY_OF_FLOAT
#endif
