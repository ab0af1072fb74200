// The __v* family: arithmetic on the two halves or four bytes of a word.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// The GPU works on a word's two halves at once. Bytes take their upper halves, the even ones and then the odd ones, where they
// wrap, saturate and compare as they would by themselves. `unit` is what 1 is there.
template <class Field> struct packed { typedef Field type __attribute__((ext_vector_type(4 / sizeof(Field)))); };
template <> struct packed<signed char> : packed<short> {};
template <> struct packed<unsigned char> : packed<unsigned short> {};

template <class Field, class Function>
__host__ __device__ inline unsigned by_field(unsigned first, unsigned second, unsigned third, Function function) {
  using Fields = typename packed<Field>::type;
  const auto on_words = [=](unsigned one, unsigned two, short unit) {
    return bit_cast<unsigned>(function(bit_cast<Fields>(one), bit_cast<Fields>(two), bit_cast<Fields>(third), Fields(unit)));
  };
  if (sizeof(Field) > 1) return on_words(first, second, 1);
  const auto on_bytes = [=](int shift) { return on_words(first << shift & 0xff00ff00u, second << shift & 0xff00ff00u, 256); };
  return (on_bytes(0) & 0xff00ff00u) | (on_bytes(8) >> 8 & 0x00ff00ffu);
}

namespace fields {
template <class Fields> __host__ __device__ inline Fields least(Fields left, Fields right) { return __builtin_elementwise_min(left, right); }
template <class Fields> __host__ __device__ inline Fields most(Fields left, Fields right) { return __builtin_elementwise_max(left, right); }
template <class Fields> __host__ __device__ inline Fields relu(Fields value) { return most(value, Fields(0)); }
template <class Fields> __host__ __device__ inline Fields mean_down(Fields left, Fields right) { return (left & right) + ((left ^ right) >> 1); }
}  // namespace fields

// The sum is that of the same fields without their signs, once the top bits are flipped.
template <class Field>
__host__ __device__ inline unsigned sum_of_distances(unsigned first, unsigned second) {
  const unsigned flip = Field(-1) > 0 ? 0 : sizeof(Field) == 1 ? 0x80808080u : 0x80008000u;
  first ^= flip, second ^= flip;
#ifdef __HIP_DEVICE_COMPILE__
  return sizeof(Field) == 1 ? __builtin_amdgcn_sad_u8(first, second, 0) : __builtin_amdgcn_sad_u16(first, second, 0);
#else
  unsigned sum = 0;
  for (unsigned shift = 0, mask = sizeof(Field) == 1 ? 0xff : 0xffff; shift < 32; shift += 8 * sizeof(Field)) {
    sum += __builtin_abs(static_cast<int>(first >> shift & mask) - static_cast<int>(second >> shift & mask));
  }
  return sum;
#endif
}
}  // namespace hipify

// In each expression one, two and three are vectors of the operands' fields.
#define HIPIFY_FIELDS(Type, first, second, third, expression)                                                   \
  using Fields = hipify::packed<Type>::type;                                                                    \
  return hipify::by_field<Type>(first, second, third, [](Fields one, Fields two, Fields three, Fields unit) {   \
    using namespace hipify::fields;                                                                             \
    return (void)two, (void)three, (void)unit, (Fields)(expression);                                            \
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
  HIPIFY_BINARY(__vcmp##name, unsigned, Type, one comparison two)           \
  HIPIFY_BINARY(__vset##name, unsigned, Type, (Fields)(one comparison two) & unit)
#define HIPIFY_EITHER_SIGN(suffix, Type)                                                    \
  HIPIFY_BINARY(__vabsdiff##suffix, unsigned, Type, most(one, two) - least(one, two))           \
  HIPIFY_BINARY(__vavg##suffix, unsigned, Type, mean_down(one, two) + ((one ^ two) & unit & (Fields)(mean_down(one, two) >= 0))) \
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
  HIPIFY_UNARY(__vabs##count, Signed, most(one, -one))                                      \
  HIPIFY_UNARY(__vabsss##count, Signed, most(one, __builtin_elementwise_sub_sat(two, one)))                  \
  HIPIFY_UNARY(__vneg##count, Signed, -one)                                                 \
  HIPIFY_UNARY(__vnegss##count, Signed, __builtin_elementwise_sub_sat(two, one))                              \
  HIPIFY_BINARY(__vadd##count, unsigned, Unsigned, one + two)                               \
  HIPIFY_BINARY(__vaddss##count, unsigned, Signed, __builtin_elementwise_add_sat(one, two))              \
  HIPIFY_BINARY(__vaddus##count, unsigned, Unsigned, __builtin_elementwise_add_sat(one, two))            \
  HIPIFY_BINARY(__vsub##count, unsigned, Unsigned, one - two)                               \
  HIPIFY_BINARY(__vsubss##count, unsigned, Signed, __builtin_elementwise_sub_sat(one, two))              \
  HIPIFY_BINARY(__vsubus##count, unsigned, Unsigned, __builtin_elementwise_sub_sat(one, two))            \
  HIPIFY_BINARY(__vhaddu##count, unsigned, Unsigned, mean_down(one, two))                    \
  HIPIFY_COMPARE(eq##count, Unsigned, ==)                                                   \
  HIPIFY_COMPARE(ne##count, Unsigned, !=)
HIPIFY_WIDTH(2, short, unsigned short)
HIPIFY_WIDTH(4, signed char, unsigned char)

// The DPX functions. A sum wraps before it is compared, and relu raises a result to zero.
#define HIPIFY_DPX(side, pick, suffix, Word, Type)                                          \
  HIPIFY_TERNARY(__vi##side##3_##suffix, Word, Type, pick(pick(one, two), three))           \
  HIPIFY_TERNARY(__viadd##side##_##suffix, Word, Type, pick(one + two, three))
#define HIPIFY_DPX_RELU(side, pick, suffix, Word, Type)                                              \
  HIPIFY_BINARY(__vi##side##_##suffix##_relu, Word, Type, relu(pick(one, two))   )                   \
  HIPIFY_TERNARY(__vi##side##3_##suffix##_relu, Word, Type, relu(pick(pick(one, two), three))   )    \
  HIPIFY_TERNARY(__viadd##side##_##suffix##_relu, Word, Type, relu(pick(one + two, three)))
#define HIPIFY_DPX_WORD(side, holds, suffix, Word)                                                   \
  HIPIFY_FALLBACK __host__ __device__ Word __vib##side##_##suffix(Word first, Word second, bool* is_first) { \
    return (*is_first = first holds second) ? first : second;                                        \
  }
#define HIPIFY_DPX_HALVES(side, pick, holds, suffix, Type)                                           \
  HIPIFY_FALLBACK __host__ __device__ unsigned __vib##side##_##suffix(unsigned first, unsigned second, \
                                                                      bool* is_first_high, bool* is_first_low) { \
    *is_first_high = static_cast<Type>(first >> 16) holds static_cast<Type>(second >> 16);             \
    *is_first_low = static_cast<Type>(first) holds static_cast<Type>(second);                        \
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
