// CUDA's overloads of min and max. Without them the host cuts floats and size_t to int, and the
// device turns mixed integers into double. The brackets keep a macro named min or max away.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_MIN_MAX(Result, Left, Right, smaller, larger)                                  \
  __host__ __device__ constexpr Result HIPIFY_OVERRIDE (min)(Left left, Right right) {        \
    return smaller(static_cast<Result>(left), static_cast<Result>(right));                    \
  }                                                                                           \
  __host__ __device__ constexpr Result HIPIFY_OVERRIDE (max)(Left left, Right right) {        \
    return larger(static_cast<Result>(left), static_cast<Result>(right));                     \
  }
#define HIPIFY_SMALLER(left, right) (right < left ? right : left)
#define HIPIFY_LARGER(left, right) (left < right ? right : left)
#define HIPIFY_INTEGERS(Signed)                                                                     \
  HIPIFY_MIN_MAX(Signed, Signed, Signed, HIPIFY_SMALLER, HIPIFY_LARGER)                             \
  HIPIFY_MIN_MAX(unsigned Signed, unsigned Signed, unsigned Signed, HIPIFY_SMALLER, HIPIFY_LARGER)  \
  HIPIFY_MIN_MAX(unsigned Signed, Signed, unsigned Signed, HIPIFY_SMALLER, HIPIFY_LARGER)           \
  HIPIFY_MIN_MAX(unsigned Signed, unsigned Signed, Signed, HIPIFY_SMALLER, HIPIFY_LARGER)
HIPIFY_INTEGERS(int)
HIPIFY_INTEGERS(long)
HIPIFY_INTEGERS(long long)
HIPIFY_MIN_MAX(float, float, float, __builtin_fminf, __builtin_fmaxf)
HIPIFY_MIN_MAX(double, double, double, __builtin_fmin, __builtin_fmax)
HIPIFY_MIN_MAX(double, float, double, __builtin_fmin, __builtin_fmax)
HIPIFY_MIN_MAX(double, double, float, __builtin_fmin, __builtin_fmax)

#define HIPIFY_NAMED(prefix, Value)                                                   \
  HIPIFY_FALLBACK __host__ __device__ Value prefix##min(Value left, Value right) {    \
    return HIPIFY_SMALLER(left, right);                                               \
  }                                                                                   \
  HIPIFY_FALLBACK __host__ __device__ Value prefix##max(Value left, Value right) {    \
    return HIPIFY_LARGER(left, right);                                                \
  }
HIPIFY_NAMED(u, unsigned)
HIPIFY_NAMED(ll, long long)
HIPIFY_NAMED(ull, unsigned long long)
#undef HIPIFY_NAMED
#undef HIPIFY_INTEGERS
#undef HIPIFY_LARGER
#undef HIPIFY_SMALLER
#undef HIPIFY_MIN_MAX
#endif
