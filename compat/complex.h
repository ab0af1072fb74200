// Complex functions with CUDA's results. HIP's magnitude and quotient square their operands unscaled,
// so they overflow and underflow, and its multiply-add sums in another order. This part is C too.
#if HIPIFY_AMD
#include <hip/hip_complex.h>

#if HIPIFY_AMD_KERNELS
#define HIPIFY_ON_COMPLEX(Result, name) HIPIFY_CORRECTION __host__ __device__ Result hip##name
#else
// Other compilers can't prefer one overload to another.
#define HIPIFY_ON_COMPLEX(Result, name) static inline Result hipify_##name
#define hipCabs hipify_Cabs
#define hipCabsf hipify_Cabsf
#define hipCdiv hipify_Cdiv
#define hipCdivf hipify_Cdivf
#define hipCfma hipify_Cfma
#define hipCfmaf hipify_Cfmaf
#endif

#define HIPIFY_COMPLEX(Complex, Real, f)                                             \
  HIPIFY_ON_COMPLEX(Real, Cabs##f)(Complex value) {                                  \
    const Real one = fabs##f(value.x), two = fabs##f(value.y);                       \
    const Real larger = one > two ? one : two, smaller = one > two ? two : one;      \
    const Real ratio = smaller / larger;                                             \
    if (larger == 0 || one == INFINITY || two == INFINITY) return one + two;         \
    return larger * sqrt##f(1 + ratio * ratio);                                      \
  }                                                                                  \
  HIPIFY_ON_COMPLEX(Complex, Cdiv##f)(Complex top, Complex bottom) {                 \
    const Real scale = 1 / (fabs##f(bottom.x) + fabs##f(bottom.y));                  \
    const Complex one = make_##Complex(top.x * scale, top.y * scale);                \
    const Complex two = make_##Complex(bottom.x * scale, bottom.y * scale);          \
    const Complex product = hipCmul##f(one, hipConj##f(two));                        \
    const Real inverse = 1 / (two.x * two.x + two.y * two.y);                        \
    return make_##Complex(product.x * inverse, product.y * inverse);                 \
  }                                                                                  \
  HIPIFY_ON_COMPLEX(Complex, Cfma##f)(Complex left, Complex right, Complex addend) { \
    return make_##Complex(left.x * right.x + addend.x - left.y * right.y,            \
                          left.x * right.y + addend.y + left.y * right.x);           \
  }
HIPIFY_COMPLEX(hipFloatComplex, float, f)
HIPIFY_COMPLEX(hipDoubleComplex, double, )
#undef HIPIFY_COMPLEX
#undef HIPIFY_ON_COMPLEX
#endif
