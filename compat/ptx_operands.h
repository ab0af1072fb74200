// What translated PTX is written in. An instruction is a function template: its types and the other
// words of its opcode are the template's arguments, so `add.sat.s32` is `hipify_ptx_add<int32_t, hipify_sat>`.
#if HIPIFY_AMD_KERNELS
#include <stdint.h>

enum hipify_ptx_word {
  hipify_rn, hipify_rz, hipify_rm, hipify_rp, hipify_rna, hipify_rni, hipify_rzi, hipify_rmi, hipify_rpi,
  hipify_ftz, hipify_sat, hipify_satfinite, hipify_relu, hipify_NaN, hipify_approx,
  hipify_cc, hipify_lo, hipify_hi, hipify_shiftamt, hipify_clamp, hipify_wrap, hipify_po, hipify_shr7, hipify_shr15,
  hipify_f4e, hipify_b4e, hipify_rc8, hipify_ecl, hipify_ecr, hipify_rc16,
  hipify_eq, hipify_ne, hipify_lt, hipify_le, hipify_gt, hipify_ge, hipify_ls, hipify_hs,
  hipify_equ, hipify_neu, hipify_ltu, hipify_leu, hipify_gtu, hipify_geu, hipify_num, hipify_nan,
  hipify_finite, hipify_infinite, hipify_number, hipify_notanumber, hipify_normal, hipify_subnormal,
  hipify_and, hipify_or, hipify_xor, hipify_add, hipify_min, hipify_max,
  hipify_shared, hipify_volatile, hipify_cg, hipify_cv, hipify_wt, hipify_v2, hipify_v4,
  hipify_relaxed, hipify_acquire, hipify_release, hipify_acq_rel, hipify_sys,
  hipify_up, hipify_down, hipify_bfly, hipify_idx,
  hipify_x1, hipify_x2, hipify_x4, hipify_trans, hipify_row, hipify_col
};

// The types that C++ lacks.
struct hipify_f16 { uint16_t bits; };
struct hipify_f16x2 { uint32_t bits; };
struct hipify_bf16 { uint16_t bits; };
struct hipify_bf16x2 { uint32_t bits; };
struct hipify_tf32 { uint32_t bits; };

#define HIPIFY_INSTRUCTION template <class Type, hipify_ptx_word... Words> __device__ inline
#define HIPIFY_WITH(word) hipify::ptx::is_among(word, Words...)

namespace hipify {
namespace ptx {
__host__ __device__ constexpr bool is_among(hipify_ptx_word) { return false; }
template <class... Rest>
__host__ __device__ constexpr bool is_among(hipify_ptx_word wanted, hipify_ptx_word first, Rest... rest) {
  return wanted == first || is_among(wanted, rest...);
}

template <bool, class Result> struct if_so {};
template <class Result> struct if_so<true, Result> { using type = Result; };
template <bool Holds> using only_if = if_so<Holds, int>;

// clang passes a struct of one bool through memory.
template <class Type> struct held { using type = Type; };
template <> struct held<bool> { using type = uint32_t; };

// A signed integer spreads its sign over a wider register. Everything else is filled with zeros.
template <class Origin, typename only_if<!__is_class(Origin)>::type = 0>
__device__ inline uint64_t widen(Origin value) { return (uint64_t)(value); }
template <class Origin, typename only_if<__is_class(Origin)>::type = 0>
__device__ inline uint64_t widen(Origin value) { return value.bits; }
__device__ inline uint64_t widen(float value) { return bit_cast<uint32_t>(value); }
__device__ inline uint64_t widen(double value) { return bit_cast<uint64_t>(value); }

template <class Target>
__device__ inline Target cut(uint64_t bits) { return bit_cast<Target>(static_cast<typename piece<sizeof(Target)>::type>(bits)); }
template <>
__device__ inline bool cut<bool>(uint64_t bits) { return bits != 0; }
}  // namespace ptx
}  // namespace hipify

// A register. It converts from and to every scalar by its bits, as an operand of `asm` does.
template <class Type>
struct hipify_bits {
  typename hipify::ptx::held<Type>::type value;

  __device__ hipify_bits() : value() {}
  // clang counts `this` among the parameters, so it gives the attribute to the one before. On `this` it would cost scratch memory.
  template <class Origin, typename hipify::ptx::only_if<__is_scalar(Origin)>::type = 0>
  __device__ hipify_bits(Origin origin, HIPIFY_MAYBE_UNDEF hipify::ptx::only_if<false>* = nullptr)
      : value(hipify::ptx::cut<Type>(hipify::ptx::widen(origin))) {}
  template <class Origin>
  __device__ hipify_bits(const hipify_bits<Origin>& origin) : hipify_bits(hipify::ptx::widen(origin.value)) {}
  template <class Target, typename hipify::ptx::only_if<__is_scalar(Target)>::type = 0>
  __device__ operator Target() const { return hipify::ptx::cut<Target>(hipify::ptx::widen(value)); }
};

// An output of a statement with several instructions. Its variable changes only when all of them have run.
template <class Type>
class hipify_output : public hipify_bits<Type> {
  volatile void* target;
  bool is_volatile;

  template <class Target> __device__ static bool points_to_volatile(Target*) { return false; }
  template <class Target> __device__ static bool points_to_volatile(volatile Target*) { return true; }

 public:
  template <class Target, typename hipify::ptx::only_if<__is_scalar(Target)>::type = 0>
  __device__ hipify_output(Target& variable) : target(&variable), is_volatile(points_to_volatile(&variable)) {
    static_assert(sizeof(Target) == sizeof(Type), "an operand's size differs from its constraint's");
    Type before;
    if (is_volatile) before = hipify::load_volatile(static_cast<Type*>(const_cast<void*>(target)));
    else __builtin_memcpy(&before, const_cast<void*>(target), sizeof(Type));
    *this = hipify_bits<Type>(before);
  }
  __device__ ~hipify_output() {
    if (is_volatile) hipify::store_volatile(static_cast<Type*>(const_cast<void*>(target)), this->value);
    else __builtin_memcpy(const_cast<void*>(target), &this->value, sizeof(Type));
  }
  template <class Origin>
  __device__ void operator=(const Origin& result) { this->value = hipify_bits<Type>(result).value; }
};

namespace hipify {
namespace ptx {
// Several results. As a register it is the first, since an instruction may leave out the others.
template <class Type, int Count>
struct results : hipify_bits<Type> {
  hipify_bits<Type> others[Count > 1 ? Count - 1 : 1];

  __device__ hipify_bits<Type>& at(int index) { return index ? others[index - 1] : *this; }
};

template <class... Targets>
struct tied {
  template <class Results> __device__ void take(Results&, int) {}
};
template <class First, class... Rest>
struct tied<First, Rest...> {
  First& first;
  tied<Rest...> rest;

  __device__ tied(First& one, Rest&... others) : first(one), rest{others...} {}
  template <class Results>
  __device__ void take(Results& given, int index) { first = given.at(index), rest.take(given, index + 1); }
  template <class Type>
  __device__ void operator=(results<Type, 1 + sizeof...(Rest)> given) { take(given, 0); }
};

// In a comparison `lo` and `hi` mean lower and higher.
template <hipify_ptx_word... Words, class Number>
__device__ inline bool compare(Number left, Number right) {
  const bool if_less = HIPIFY_WITH(hipify_lt) || HIPIFY_WITH(hipify_lo) || HIPIFY_WITH(hipify_ltu);
  const bool if_more = HIPIFY_WITH(hipify_gt) || HIPIFY_WITH(hipify_hi) || HIPIFY_WITH(hipify_gtu);
  const bool if_at_most = HIPIFY_WITH(hipify_le) || HIPIFY_WITH(hipify_ls) || HIPIFY_WITH(hipify_leu);
  const bool if_at_least = HIPIFY_WITH(hipify_ge) || HIPIFY_WITH(hipify_hs) || HIPIFY_WITH(hipify_geu);
  if (left != left || right != right) {
    return HIPIFY_WITH(hipify_equ) || HIPIFY_WITH(hipify_neu) || HIPIFY_WITH(hipify_ltu) || HIPIFY_WITH(hipify_leu) ||
           HIPIFY_WITH(hipify_gtu) || HIPIFY_WITH(hipify_geu) || HIPIFY_WITH(hipify_nan);
  }
  return if_less                                             ? left < right
         : if_more                                           ? left > right
         : if_at_most                                        ? left <= right
         : if_at_least                                       ? left >= right
         : HIPIFY_WITH(hipify_eq) || HIPIFY_WITH(hipify_equ) ? left == right
         : HIPIFY_WITH(hipify_ne) || HIPIFY_WITH(hipify_neu) ? left != right
                                                             : HIPIFY_WITH(hipify_num);
}

// A comparison may be combined with a predicate.
template <hipify_ptx_word... Words>
__device__ inline bool combine(bool holds, bool other) {
  return HIPIFY_WITH(hipify_and) ? holds && other : HIPIFY_WITH(hipify_or) ? holds || other : holds != other;
}

// A shared address is an offset of 32 bits, as on NVIDIA's GPUs. It is also the low half of the generic one.
template <class Stored, hipify_ptx_word... Words>
__device__ inline Stored* pointer(hipify_bits<uint64_t> address) {
  using Shared = __attribute__((address_space(3))) char;
  if (HIPIFY_WITH(hipify_shared)) return (Stored*)(char*)(Shared*)(address.value & 0xffffffffu);
  return reinterpret_cast<Stored*>(address.value);
}
}  // namespace ptx
}  // namespace hipify

// The registers in braces, or on both sides of a bar, that one instruction writes.
template <class... Targets>
__device__ inline hipify::ptx::tied<Targets...> hipify_ptx_tie(Targets&... targets) { return {targets...}; }

// An operand with the constraint "n". nvcc writes its bits as a signed number, whatever its type.
template <class Integer>
__device__ constexpr int64_t hipify_ptx_constant(Integer value) {
  return static_cast<int64_t>(static_cast<uint64_t>(value) << (64 - 8 * sizeof value)) >> (64 - 8 * sizeof value);
}

// `[base + offset]`
__device__ inline uint64_t hipify_ptx_at(hipify_bits<uint64_t> base, hipify_bits<int32_t> offset) {
  return base.value + offset.value;
}

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_mov(hipify_bits<Type> origin) { return origin; }
HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_selp(hipify_bits<Type> first, hipify_bits<Type> second, hipify_bits<bool> is_first) {
  return is_first.value ? first : second;
}

template <class Type, int Count>
__device__ inline hipify_bits<Type> hipify_ptx_pack(const hipify_bits<Type> (&fields)[Count]) {
  constexpr int width = 8 * sizeof(Type) / Count;
  uint64_t whole = 0;
  for (int index = 0; index < Count; ++index) whole |= (fields[index].value & ~0ull >> (64 - width)) << width * index;
  return whole;
}

#define HIPIFY_UNPACK(name, count)                                                                 \
  HIPIFY_INSTRUCTION hipify::ptx::results<Type, count> name(hipify_bits<Type> whole) {             \
    constexpr int width = 8 * sizeof(Type) / count;                                                \
    hipify::ptx::results<Type, count> fields;                                                      \
    for (int index = 0; index < count; ++index) fields.at(index) = whole.value >> width * index & ~0ull >> (64 - width); \
    return fields;                                                                                 \
  }
HIPIFY_UNPACK(hipify_ptx_halves, 2)
HIPIFY_UNPACK(hipify_ptx_quarters, 4)
#undef HIPIFY_UNPACK

// Stands for a hint, or for a wait for something that is done at once here.
__device__ inline uint64_t hipify_ptx_no_effect() { return 0; }
#endif
