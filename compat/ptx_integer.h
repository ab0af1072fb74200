// PTX's instructions on integers, bits and predicates.
#if HIPIFY_AMD_KERNELS
namespace hipify {
namespace ptx {
template <class Type> struct integer {
  static constexpr unsigned width = 8 * sizeof(Type);
  static constexpr bool is_signed = Type(-1) < Type(1);
  static constexpr uint64_t mask = ~0ull >> (64 - width);
  static constexpr __int128 largest = mask >> is_signed, smallest = is_signed ? -largest - 1 : 0;

  __device__ static Type saturate(__int128 exact) { return static_cast<Type>(exact > largest ? +largest : exact < smallest ? +smallest : exact); }
  __device__ static uint64_t bits(Type value) { return static_cast<uint64_t>(value) & mask; }
};

template <class Word>
__device__ inline Word low_bits(unsigned count) { return count >= 8 * sizeof(Word) ? ~Word(0) : (Word(1) << count) - 1; }

template <class Word>
__device__ inline Word extract(Word word, unsigned start, unsigned length, bool is_signed) {
  constexpr unsigned bits = 8 * sizeof(Word);
  start &= 0xff, length &= 0xff;
  if (length == 0) return 0;
  const unsigned inside = start >= bits ? 0 : length < bits - start ? length : bits - start;
  const Word field = inside ? word >> start & low_bits<Word>(inside) : 0;
  const bool is_negative = is_signed && (word >> (inside ? start + inside - 1 : bits - 1) & 1);
  return is_negative ? field | ~low_bits<Word>(inside) : field;
}

template <class Word>
__device__ inline Word insert(Word field, Word word, unsigned start, unsigned length) {
  start &= 0xff, length &= 0xff;
  if (start >= 8 * sizeof(Word)) return word;
  const Word place = low_bits<Word>(length) << start;
  return (word & ~place) | (field << start & place);
}

// Unlike __byte_perm, a selector's top bit spreads the byte's sign.
__device__ inline unsigned permute(unsigned low_word, unsigned high_word, unsigned selectors) {
  const unsigned chosen = choose_bytes(low_word, high_word, selectors);
  const unsigned spreading = __builtin_amdgcn_perm(selectors, selectors >> 4, 0x01050004) >> 3 & 0x01010101u;
  return (chosen & ~(spreading * 0xff)) | (chosen >> 7 & spreading) * 0xff;
}

__device__ inline unsigned look_up_bits(unsigned first, unsigned second, unsigned third, unsigned table) {
  // Each operand in turn chooses between two halves of the table, which leaves the optimiser little to undo.
  const auto choose = [](unsigned by, unsigned if_set, unsigned if_clear) { return (by & if_set) | (~by & if_clear); };
  const auto by_third = [=](unsigned entry) { return choose(third, 0 - (table >> (entry + 1) & 1), 0 - (table >> entry & 1)); };
  return choose(first, choose(second, by_third(6), by_third(4)), choose(second, by_third(2), by_third(0)));
}

__device__ inline float flush(float value) {
  return __builtin_fabsf(value) < __FLT_MIN__ ? __builtin_copysignf(0.0f, value) : value;
}

template <class Type> struct twice {};
template <> struct twice<uint16_t> { using type = uint32_t; };
template <> struct twice<int16_t> { using type = int32_t; };
template <> struct twice<uint32_t> { using type = uint64_t; };
template <> struct twice<int32_t> { using type = int64_t; };
template <> struct twice<uint64_t> { using type = unsigned __int128; };
template <> struct twice<int64_t> { using type = __int128; };

// The carry flag lasts from one statement or function to the next, so each thread has a byte of shared memory
// for it. In straight code the optimiser keeps the flag in a register.
__device__ static inline bool& carry() {
  __shared__ bool flags[1024];
  return flags[threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)];
}

__device__ inline unsigned short add_with_carry(unsigned short left, unsigned short right, bool carried, unsigned short* overflow) {
  return __builtin_addcs(left, right, carried, overflow);
}
__device__ inline unsigned add_with_carry(unsigned left, unsigned right, bool carried, unsigned* overflow) {
  return __builtin_addc(left, right, carried, overflow);
}
__device__ inline unsigned long long add_with_carry(unsigned long long left, unsigned long long right, bool carried, unsigned long long* overflow) {
  return __builtin_addcll(left, right, carried, overflow);
}

// As the hardware does, a subtraction adds the complement. So after one the flag is set if nothing was borrowed.
template <class Type, hipify_ptx_word... Words>
__device__ inline Type add(Type left, Type right, bool carried) {
  using Bits = typename piece<sizeof(Type)>::type;
  Bits overflow;
  const Bits total = add_with_carry(static_cast<Bits>(left), static_cast<Bits>(right), carried, &overflow);
  if (HIPIFY_WITH(hipify_cc)) carry() = overflow;
  if (HIPIFY_WITH(hipify_sat)) return integer<Type>::saturate(static_cast<__int128>(left) + right + carried);
  return static_cast<Type>(total);
}

template <class Type, hipify_ptx_word... Words>
__device__ inline Type multiply(Type left, Type right) {
  const auto product = static_cast<typename twice<Type>::type>(left) * right;
  return static_cast<Type>(HIPIFY_WITH(hipify_hi) ? product >> integer<Type>::width : product);
}

template <class Type, hipify_ptx_word... Words>
__device__ inline Type multiply_24(Type left, Type right) {
  const auto low_24 = [](Type value) -> int64_t { return static_cast<Type>(static_cast<uint32_t>(value) << 8) >> 8; };
  return static_cast<Type>(low_24(left) * low_24(right) >> (HIPIFY_WITH(hipify_hi) ? 16 : 0));
}

// One of the equal fields of a word, with the sign that the word's type has.
template <class Type>
__device__ inline int64_t field(Type word, unsigned width, unsigned index) {
  return static_cast<Type>(static_cast<uint32_t>(word) << (32 - width - width * index)) >> (32 - width);
}

template <class Left, class Right>
__device__ inline uint32_t dot(Left left, Right right, unsigned first_byte, uint32_t total) {
  for (unsigned index = 0; index < 2; ++index) {
    total += static_cast<uint32_t>(field(left, 16, index) * field(right, 8, first_byte + index));
  }
  return total;
}

// The video instructions work on 1, 2 or 4 fields. Each result may be saturated, and then joined with a third operand.
template <int Count, class Type, hipify_ptx_word... Words, class Left, class Right, class Operation>
__device__ inline uint32_t video(Left left, Right right, Type third, Operation operation) {
  constexpr unsigned width = 32 / Count;
  constexpr int64_t largest = (1ll << (width - integer<Type>::is_signed)) - 1, smallest = integer<Type>::is_signed ? ~largest : 0;
  uint32_t result = HIPIFY_WITH(hipify_add) ? third : 0;
  for (unsigned index = 0; index < Count; ++index) {
    int64_t exact = operation(field(left, width, index), field(right, width, index));
    if (HIPIFY_WITH(hipify_sat)) exact = exact > largest ? largest : exact < smallest ? smallest : exact;
    if (HIPIFY_WITH(hipify_min) ? third < exact : HIPIFY_WITH(hipify_max) && third > exact) exact = third;
    result += static_cast<uint32_t>(HIPIFY_WITH(hipify_add) ? exact : (exact & ((1ll << width) - 1)) << width * index);
  }
  return result;
}
}  // namespace ptx
}  // namespace hipify

// In each expression `one`, `two` and `three` are the operands, and `Kind` describes their type.
#define HIPIFY_BODY(expression)                                \
  {                                                            \
    using Kind __attribute__((unused)) = hipify::ptx::integer<Type>; \
    const auto one = first.value;                              \
    __attribute__((unused)) const auto two = second.value;     \
    __attribute__((unused)) const auto three = third.value;    \
    return expression;                                         \
  }
#define HIPIFY_GENERAL(name, Result, Second, Third, expression)                                                      \
  HIPIFY_INSTRUCTION hipify_bits<Result> hipify_ptx_##name(hipify_bits<Type> first, hipify_bits<Second> second = {}, \
                                                           hipify_bits<Third> third = {}) HIPIFY_BODY(expression)
#define HIPIFY_PLAIN(name, expression) HIPIFY_GENERAL(name, Type, Type, Type, expression)
#define HIPIFY_ADD(left, right, carried) (hipify::ptx::add<Type, Words...>(left, right, carried))
#define HIPIFY_PRODUCT (hipify::ptx::multiply<Type, Words...>(one, two))
#define HIPIFY_PRODUCT_24 (hipify::ptx::multiply_24<Type, Words...>(one, two))
#define HIPIFY_WIDE typename hipify::ptx::twice<Type>::type

HIPIFY_PLAIN(add, HIPIFY_ADD(one, two, false))
HIPIFY_PLAIN(addc, HIPIFY_ADD(one, two, hipify::ptx::carry()))
HIPIFY_PLAIN(sub, HIPIFY_ADD(one, ~two, true))
HIPIFY_PLAIN(subc, HIPIFY_ADD(one, ~two, hipify::ptx::carry()))
HIPIFY_PLAIN(mul, HIPIFY_PRODUCT)
HIPIFY_PLAIN(mad, HIPIFY_ADD(HIPIFY_PRODUCT, three, false))
HIPIFY_PLAIN(madc, HIPIFY_ADD(HIPIFY_PRODUCT, three, hipify::ptx::carry()))
HIPIFY_PLAIN(mad24, HIPIFY_ADD(HIPIFY_PRODUCT_24, three, false))
HIPIFY_PLAIN(mul24, HIPIFY_PRODUCT_24)
HIPIFY_GENERAL(mad_wide, HIPIFY_WIDE, Type, HIPIFY_WIDE, static_cast<uint64_t>(one) * static_cast<uint64_t>(two) + three)
HIPIFY_PLAIN(sad, Kind::bits(three) + (one < two ? Kind::bits(two) - Kind::bits(one) : Kind::bits(one) - Kind::bits(two)))
// PTX leaves a division by zero open, and the smallest number divided by -1 wraps.
HIPIFY_PLAIN(div, two == 0 ? Kind::mask : Kind::is_signed && two == Type(-1) ? 0 - Kind::bits(one) : Kind::bits(one / two))
HIPIFY_PLAIN(rem, two == 0 ? Kind::mask : Kind::is_signed && two == Type(-1) ? 0 : Kind::bits(one % two))
HIPIFY_PLAIN(abs, one < 0 ? 0 - Kind::bits(one) : Kind::bits(one))
HIPIFY_PLAIN(neg, 0 - Kind::bits(one))
HIPIFY_PLAIN(min, HIPIFY_WITH(hipify_relu) && !(one > 0 && two > 0) ? Type(0) : one < two ? one : two)
HIPIFY_PLAIN(max, HIPIFY_WITH(hipify_relu) && !(one > 0 || two > 0) ? Type(0) : one > two ? one : two)

HIPIFY_PLAIN(and, one & two)
HIPIFY_PLAIN(or, one | two)
HIPIFY_PLAIN(xor, one ^ two)
HIPIFY_PLAIN(not, ~one)
HIPIFY_PLAIN(cnot, !one)
HIPIFY_GENERAL(shl, Type, uint32_t, Type, two < Kind::width ? Kind::bits(one) << two : 0)
HIPIFY_GENERAL(shr, Type, uint32_t, Type, two < Kind::width ? one >> two : Kind::is_signed ? one >> (Kind::width - 1) : 0)
#define HIPIFY_DISTANCE(given) (HIPIFY_WITH(hipify_wrap) ? given & 31 : given < 32 ? given : 32)
HIPIFY_PLAIN(shf_l, (Kind::bits(two) << 32 | one) << HIPIFY_DISTANCE(three) >> 32)
HIPIFY_PLAIN(shf_r, (Kind::bits(two) << 32 | one) >> HIPIFY_DISTANCE(three))
HIPIFY_PLAIN(bmsk, ((1ull << HIPIFY_DISTANCE(two)) - 1) << HIPIFY_DISTANCE(one))
HIPIFY_GENERAL(szext, Type, uint32_t, Type, hipify::ptx::extract<uint32_t>(one, 0, HIPIFY_DISTANCE(two), Kind::is_signed))
HIPIFY_GENERAL(bfe, Type, uint32_t, uint32_t, hipify::ptx::extract<typename hipify::piece<sizeof(Type)>::type>(one, two, three, Kind::is_signed))
HIPIFY_GENERAL(popc, uint32_t, Type, Type, __builtin_popcountll(one))
HIPIFY_GENERAL(clz, uint32_t, Type, Type, one ? __builtin_clzll(one) - (64 - Kind::width) : +Kind::width)
HIPIFY_PLAIN(brev, __builtin_bitreverse64(one) >> (64 - Kind::width))

HIPIFY_INSTRUCTION hipify_bits<HIPIFY_WIDE> hipify_ptx_mul_wide(hipify_bits<Type> left, hipify_bits<Type> right) {
  return hipify_ptx_mad_wide<Type>(left, right);
}

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_bfi(hipify_bits<Type> field, hipify_bits<Type> word, hipify_bits<uint32_t> start,
                                                    hipify_bits<uint32_t> length) {
  return hipify::ptx::insert(field.value, word.value, start.value, length.value);
}

// The highest bit that differs from the sign.
HIPIFY_INSTRUCTION hipify_bits<uint32_t> hipify_ptx_bfind(hipify_bits<Type> word) {
  using Kind = hipify::ptx::integer<Type>;
  const uint64_t bits = Kind::bits(Kind::is_signed && word.value >> (Kind::width - 1) ? ~word.value : word.value);
  if (bits == 0) return ~0u;
  return HIPIFY_WITH(hipify_shiftamt) ? __builtin_clzll(bits) - (64 - Kind::width) : 63u - __builtin_clzll(bits);
}

// The place of the nth set bit from a start on, or back from it if n is negative.
HIPIFY_INSTRUCTION hipify_bits<uint32_t> hipify_ptx_fns(hipify_bits<Type> word, hipify_bits<uint32_t> start, hipify_bits<int32_t> nth) {
  int64_t left = nth.value < 0 ? -static_cast<int64_t>(nth.value) : nth.value;
  for (uint32_t place = start.value; place < 32; place += nth.value < 0 ? -1 : 1) {
    if ((word.value >> place & 1) && --left <= 0) return place;
    if (nth.value == 0) break;
  }
  return ~0u;
}

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_lop3(hipify_bits<Type> first, hipify_bits<Type> second, hipify_bits<Type> third,
                                                     hipify_bits<Type> table) {
  return hipify::ptx::look_up_bits(first.value, second.value, third.value, table.value);
}

// A mode is a table of four selectors, of which the operand's lowest two bits pick one.
HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_prmt(hipify_bits<Type> low_word, hipify_bits<Type> high_word, hipify_bits<Type> selector) {
  constexpr uint64_t mode = HIPIFY_WITH(hipify_f4e)    ? 0x6543543243213210
                            : HIPIFY_WITH(hipify_b4e)  ? 0x0123701267015670
                            : HIPIFY_WITH(hipify_rc8)  ? 0x3333222211110000
                            : HIPIFY_WITH(hipify_ecl)  ? 0x3333322232113210
                            : HIPIFY_WITH(hipify_ecr)  ? 0x3210221011100000
                            : HIPIFY_WITH(hipify_rc16) ? 0x3232101032321010
                                                       : 0;
  return hipify::ptx::permute(low_word.value, high_word.value, mode ? static_cast<uint32_t>(mode >> 16 * (selector.value & 3)) : selector.value);
}

#define HIPIFY_TWO_TYPES template <class Type, class Other, hipify_ptx_word... Words> __device__ inline
HIPIFY_TWO_TYPES hipify_bits<uint32_t> hipify_ptx_dp4a(hipify_bits<Type> left, hipify_bits<Other> right, hipify_bits<uint32_t> total) {
  return hipify::dot_of_bytes<(Type(-1) < 0), (Other(-1) < 0)>(left.value, right.value, total.value);
}
HIPIFY_TWO_TYPES hipify_bits<uint32_t> hipify_ptx_dp2a(hipify_bits<Type> left, hipify_bits<Other> right, hipify_bits<uint32_t> total) {
  return hipify::ptx::dot(left.value, right.value, HIPIFY_WITH(hipify_hi) ? 2 : 0, total.value);
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_cvt(hipify_bits<Other> origin) {
  return HIPIFY_WITH(hipify_sat) ? hipify::ptx::integer<Type>::saturate(origin.value) : static_cast<Type>(origin.value);
}
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_slct(hipify_bits<Type> first, hipify_bits<Type> second, hipify_bits<Other> sign) {
  const bool is_flushed = HIPIFY_WITH(hipify_ftz) && hipify::ptx::flush(static_cast<float>(sign.value)) == 0;
  return sign.value >= 0 || is_flushed ? first : second;
}

HIPIFY_INSTRUCTION hipify::ptx::results<bool, 2> hipify_ptx_setp(hipify_bits<Type> left, hipify_bits<Type> right, hipify_bits<bool> other = {}) {
  const bool holds = hipify::ptx::compare<Words...>(left.value, right.value);
  hipify::ptx::results<bool, 2> both;
  for (int index = 0; index < 2; ++index) both.at(index) = hipify::ptx::combine<Words...>(holds != index, other.value);
  return both;
}
// True is all ones, or 1.0.
HIPIFY_TWO_TYPES hipify_bits<Type> hipify_ptx_set(hipify_bits<Other> left, hipify_bits<Other> right, hipify_bits<bool> other = {}) {
  return !hipify_ptx_setp<Other, Words...>(left, right, other).value ? 0 : __is_floating_point(Type) ? 0x3f800000 : -1;
}

#define HIPIFY_VIDEO(name, count, expression)                                                                   \
  template <class Type, class Left, class Right, hipify_ptx_word... Words>                                      \
  __device__ inline hipify_bits<Type> hipify_ptx_##name(hipify_bits<Left> left, hipify_bits<Right> right,       \
                                                        hipify_bits<Type> third = {}) {                         \
    const auto operation = [](int64_t one, int64_t two) -> int64_t { return expression; };                      \
    return hipify::ptx::video<count, Type, Words...>(left.value, right.value, third.value, operation);          \
  }
#define HIPIFY_VIDEOS(name, expression) \
  HIPIFY_VIDEO(name, 1, expression) HIPIFY_VIDEO(name##2, 2, expression) HIPIFY_VIDEO(name##4, 4, expression)
HIPIFY_VIDEOS(vadd, one + two)
HIPIFY_VIDEOS(vsub, one - two)
HIPIFY_VIDEOS(vabsdiff, one < two ? two - one : one - two)
HIPIFY_VIDEOS(vmin, one < two ? one : two)
HIPIFY_VIDEOS(vmax, one > two ? one : two)
HIPIFY_VIDEO(vavrg2, 2, (one + two + (one + two >= 0)) >> 1)
HIPIFY_VIDEO(vavrg4, 4, (one + two + (one + two >= 0)) >> 1)
HIPIFY_VIDEO(vshl, 1, static_cast<uint64_t>(one) << HIPIFY_DISTANCE(two))
HIPIFY_VIDEO(vshr, 1, one >> HIPIFY_DISTANCE(two))
// A byte or a half of an operand, as in `a.h1`.
template <class Type, int Width, int Index>
__device__ inline Type hipify_ptx_part(hipify_bits<Type> word) { return static_cast<Type>(hipify::ptx::field(word.value, Width, Index)); }

// The result is signed if a factor is, whatever the first type says.
template <class, class Left, class Right, hipify_ptx_word... Words>
__device__ inline hipify_bits<uint32_t> hipify_ptx_vmad(hipify_bits<Left> left, hipify_bits<Right> right, hipify_bits<uint32_t> third) {
  constexpr bool is_signed = Left(-1) < 0 || Right(-1) < 0;
  const __int128 addend = is_signed ? static_cast<int64_t>(static_cast<int32_t>(third.value)) : third.value;
  const __int128 exact = (static_cast<__int128>(left.value) * right.value + addend + HIPIFY_WITH(hipify_po)) >>
                         (HIPIFY_WITH(hipify_shr7) ? 7 : HIPIFY_WITH(hipify_shr15) ? 15 : 0);
  if (!HIPIFY_WITH(hipify_sat)) return static_cast<uint32_t>(exact);
  return is_signed ? static_cast<uint32_t>(hipify::ptx::integer<int32_t>::saturate(exact)) : hipify::ptx::integer<uint32_t>::saturate(exact);
}
#undef HIPIFY_VIDEOS
#undef HIPIFY_VIDEO
#undef HIPIFY_TWO_TYPES
#undef HIPIFY_DISTANCE
#undef HIPIFY_WIDE
#undef HIPIFY_PRODUCT_24
#undef HIPIFY_PRODUCT
#undef HIPIFY_ADD
#undef HIPIFY_PLAIN
#undef HIPIFY_GENERAL
#undef HIPIFY_BODY
#endif
