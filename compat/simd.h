// The __v* family: arithmetic on the two halves or four bytes of a word.
#if HIPIFY_AMD_KERNELS
namespace hipify {
template <class Field>
__host__ __device__ inline long long field(unsigned word, unsigned index) {
  return static_cast<Field>(word >> (8 * sizeof(Field) * index));
}

// Applies a function to each field of up to three words, and cuts each result to the field's width.
template <class Field, class Function>
__host__ __device__ inline unsigned by_field(unsigned first, unsigned second, unsigned third, Function function) {
  unsigned result = 0;
  for (unsigned index = 0; index < 4 / sizeof(Field); ++index) {
    const long long value = function(field<Field>(first, index), field<Field>(second, index), field<Field>(third, index));
    result |= (static_cast<unsigned>(value) & (~0u >> (32 - 8 * sizeof(Field)))) << (8 * sizeof(Field) * index);
  }
  return result;
}

__host__ __device__ constexpr long long least(long long left, long long right) { return left < right ? left : right; }
__host__ __device__ constexpr long long most(long long left, long long right) { return left > right ? left : right; }
__host__ __device__ constexpr long long distance(long long left, long long right) { return most(left - right, right - left); }

template <class Field>
__host__ __device__ constexpr long long saturate(long long value) {
  return Field(-1) < 0 ? most(least(value, (1ll << (8 * sizeof(Field) - 1)) - 1), -(1ll << (8 * sizeof(Field) - 1)))
                       : most(least(value, (1ll << (8 * sizeof(Field))) - 1), 0);
}

template <class Field>
__host__ __device__ inline unsigned sum_of_distances(unsigned first, unsigned second) {
  long long sum = 0;
  for (unsigned index = 0; index < 4 / sizeof(Field); ++index) {
    sum += distance(field<Field>(first, index), field<Field>(second, index));
  }
  return static_cast<unsigned>(sum);
}
}  // namespace hipify

// In each expression one, two and three are the operands' fields, and Field is their type.
#define HIPIFY_FIELDS(Type, first, second, third, expression)                                       \
  using Field = Type;                                                                               \
  return hipify::by_field<Field>(first, second, third, [](long long one, long long two, long long three) { \
    using namespace hipify;                                                                         \
    return (void)two, (void)three, static_cast<long long>(expression);                              \
  });
#define HIPIFY_UNARY(name, Type, expression) \
  HIPIFY_FALLBACK __host__ __device__ unsigned name(unsigned first) { HIPIFY_FIELDS(Type, first, 0, 0, expression) }
#define HIPIFY_BINARY(name, Word, Type, expression)                             \
  HIPIFY_FALLBACK __host__ __device__ Word name(Word first, Word second) {      \
    HIPIFY_FIELDS(Type, first, second, 0, expression)                           \
  }
#define HIPIFY_TERNARY(name, Word, Type, expression)                                    \
  HIPIFY_FALLBACK __host__ __device__ Word name(Word first, Word second, Word third) {  \
    HIPIFY_FIELDS(Type, first, second, third, expression)                               \
  }
// __vcmp sets every bit of a field where the comparison holds, and __vset only the lowest.
#define HIPIFY_COMPARE(name, Type, comparison)                              \
  HIPIFY_BINARY(__vcmp##name, unsigned, Type, -(one comparison two))        \
  HIPIFY_BINARY(__vset##name, unsigned, Type, one comparison two)
#define HIPIFY_EITHER_SIGN(suffix, Type)                                                    \
  HIPIFY_BINARY(__vabsdiff##suffix, unsigned, Type, distance(one, two))                     \
  HIPIFY_BINARY(__vavg##suffix, unsigned, Type, (one + two + (one + two >= 0)) >> 1)        \
  HIPIFY_BINARY(__vmax##suffix, unsigned, Type, most(one, two))                             \
  HIPIFY_BINARY(__vmin##suffix, unsigned, Type, least(one, two))                            \
  HIPIFY_COMPARE(ge##suffix, Type, >=)                                                      \
  HIPIFY_COMPARE(gt##suffix, Type, >)                                                       \
  HIPIFY_COMPARE(le##suffix, Type, <=)                                                      \
  HIPIFY_COMPARE(lt##suffix, Type, <)                                                       \
  HIPIFY_FALLBACK __host__ __device__ unsigned __vsad##suffix(unsigned first, unsigned second) { \
    return hipify::sum_of_distances<Type>(first, second);                                   \
  }
#define HIPIFY_WIDTH(count, Signed, Unsigned)                                               \
  HIPIFY_EITHER_SIGN(s##count, Signed)                                                      \
  HIPIFY_EITHER_SIGN(u##count, Unsigned)                                                    \
  HIPIFY_UNARY(__vabs##count, Signed, distance(one, 0))                                     \
  HIPIFY_UNARY(__vabsss##count, Signed, saturate<Field>(distance(one, 0)))                  \
  HIPIFY_UNARY(__vneg##count, Signed, -one)                                                 \
  HIPIFY_UNARY(__vnegss##count, Signed, saturate<Field>(-one))                              \
  HIPIFY_BINARY(__vadd##count, unsigned, Unsigned, one + two)                               \
  HIPIFY_BINARY(__vaddss##count, unsigned, Signed, saturate<Field>(one + two))              \
  HIPIFY_BINARY(__vaddus##count, unsigned, Unsigned, saturate<Field>(one + two))            \
  HIPIFY_BINARY(__vsub##count, unsigned, Unsigned, one - two)                               \
  HIPIFY_BINARY(__vsubss##count, unsigned, Signed, saturate<Field>(one - two))              \
  HIPIFY_BINARY(__vsubus##count, unsigned, Unsigned, saturate<Field>(one - two))            \
  HIPIFY_BINARY(__vhaddu##count, unsigned, Unsigned, (one + two) >> 1)                      \
  HIPIFY_COMPARE(eq##count, Unsigned, ==)                                                   \
  HIPIFY_COMPARE(ne##count, Unsigned, !=)
HIPIFY_WIDTH(2, short, unsigned short)
HIPIFY_WIDTH(4, signed char, unsigned char)

// The DPX functions. A sum wraps before it is compared, and relu raises a result to zero.
#define HIPIFY_DPX(side, pick, suffix, Word, Type)                                          \
  HIPIFY_TERNARY(__vi##side##3_##suffix, Word, Type, pick(pick(one, two), three))           \
  HIPIFY_TERNARY(__viadd##side##_##suffix, Word, Type, pick(static_cast<Field>(one + two), three))
#define HIPIFY_DPX_RELU(side, pick, suffix, Word, Type)                                              \
  HIPIFY_BINARY(__vi##side##_##suffix##_relu, Word, Type, most(pick(one, two), 0))                   \
  HIPIFY_TERNARY(__vi##side##3_##suffix##_relu, Word, Type, most(pick(pick(one, two), three), 0))    \
  HIPIFY_TERNARY(__viadd##side##_##suffix##_relu, Word, Type, most(pick(static_cast<Field>(one + two), three), 0))
#define HIPIFY_DPX_WORD(side, holds, suffix, Word)                                                   \
  HIPIFY_FALLBACK __host__ __device__ Word __vib##side##_##suffix(Word first, Word second, bool* is_first) { \
    return (*is_first = first holds second) ? first : second;                                        \
  }
#define HIPIFY_DPX_HALVES(side, pick, holds, suffix, Type)                                           \
  HIPIFY_FALLBACK __host__ __device__ unsigned __vib##side##_##suffix(unsigned first, unsigned second, \
                                                                      bool* is_first_high, bool* is_first_low) { \
    *is_first_high = hipify::field<Type>(first, 1) holds hipify::field<Type>(second, 1);             \
    *is_first_low = hipify::field<Type>(first, 0) holds hipify::field<Type>(second, 0);              \
    HIPIFY_FIELDS(Type, first, second, 0, pick(one, two))                                            \
  }
#define HIPIFY_DPX_SIDE(side, pick, holds)                     \
  HIPIFY_DPX(side, pick, s32, int, int)                        \
  HIPIFY_DPX(side, pick, u32, unsigned, unsigned)              \
  HIPIFY_DPX(side, pick, s16x2, unsigned, short)               \
  HIPIFY_DPX(side, pick, u16x2, unsigned, unsigned short)      \
  HIPIFY_DPX_RELU(side, pick, s32, int, int)                   \
  HIPIFY_DPX_RELU(side, pick, s16x2, unsigned, short)          \
  HIPIFY_DPX_WORD(side, holds, s32, int)                       \
  HIPIFY_DPX_WORD(side, holds, u32, unsigned)                  \
  HIPIFY_DPX_HALVES(side, pick, holds, s16x2, short)           \
  HIPIFY_DPX_HALVES(side, pick, holds, u16x2, unsigned short)
HIPIFY_DPX_SIDE(max, most, >=)
HIPIFY_DPX_SIDE(min, least, <=)
#endif
