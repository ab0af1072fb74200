// PTX's loads, stores, copies and atomics. A scope becomes the device's or the system's, which promise more.
#if HIPIFY_AMD_KERNELS
namespace hipify {
namespace ptx {
template <class Type, hipify_ptx_word... Words>
struct access {
  static constexpr int count = HIPIFY_WITH(hipify_v4) ? 4 : HIPIFY_WITH(hipify_v2) ? 2 : 1;
  static constexpr int order = HIPIFY_WITH(hipify_acq_rel)   ? __ATOMIC_ACQ_REL
                               : HIPIFY_WITH(hipify_acquire) ? __ATOMIC_ACQUIRE
                               : HIPIFY_WITH(hipify_release) ? __ATOMIC_RELEASE
                                                             : __ATOMIC_RELAXED;
  static constexpr int scope = HIPIFY_WITH(hipify_sys) ? __MEMORY_SCOPE_SYSTEM : __MEMORY_SCOPE_DEVICE;
  // Whether the program looks for what other threads write. On AMD's GPUs a volatile access passes the caches.
  static constexpr bool is_seen = order != __ATOMIC_RELAXED || HIPIFY_WITH(hipify_relaxed) || HIPIFY_WITH(hipify_volatile) ||
                                  HIPIFY_WITH(hipify_cg) || HIPIFY_WITH(hipify_cv) || HIPIFY_WITH(hipify_wt);
  // A vector moves in one instruction, since programs pack a flag and its data into one.
  using Bits = typename piece<sizeof(Type)>::type;
  typedef Bits Vector __attribute__((ext_vector_type(count), may_alias));

  __device__ static void fence() {
    if (HIPIFY_WITH(hipify_acquire)) HIPIFY_WITH(hipify_sys) ? __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "") : __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
    if (HIPIFY_WITH(hipify_release)) HIPIFY_WITH(hipify_sys) ? __builtin_amdgcn_fence(__ATOMIC_RELEASE, "") : __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  }
};

// Replaces a value by a function of it. Two bytes change through the word that holds them.
template <class Type, hipify_ptx_word... Words, class Function>
__device__ inline hipify_bits<Type> update(hipify_bits<uint64_t> address, Function function) {
  using Access = access<Type, Words...>;
  using Word = typename piece<(sizeof(Type) > 4 ? 8 : 4)>::type;
  const unsigned shift = sizeof(Type) < 4 && address.value & 2 ? 16 : 0;
  const Word place = static_cast<Word>(~0ull >> (64 - 8 * sizeof(Type))) << shift;
  Word* word = pointer<Word, Words...>(address.value & ~3ull);
  Word seen = __scoped_atomic_load_n(word, __ATOMIC_RELAXED, Access::scope);
  for (bool is_done = false; !is_done;) {
    const Word after = hipify_bits<Type>(function(hipify_bits<Type>(seen >> shift)));
    HIPIFY_ON_ANY_MEMORY {
      is_done = __scoped_atomic_compare_exchange_n(word, &seen, (seen & ~place) | (after << shift & place), true, Access::order,
                                                   __ATOMIC_RELAXED, Access::scope);
    }
  }
  return seen >> shift;
}
}  // namespace ptx
}  // namespace hipify

HIPIFY_INSTRUCTION hipify::ptx::results<Type, hipify::ptx::access<Type, Words...>::count> hipify_ptx_ld(hipify_bits<uint64_t> address) {
  using Access = hipify::ptx::access<Type, Words...>;
  const typename Access::Vector* origin = hipify::ptx::pointer<typename Access::Vector, Words...>(address);
  typename Access::Vector vector;
  if (Access::is_seen) vector = *static_cast<const volatile typename Access::Vector*>(origin);
  else __builtin_memcpy(&vector, origin, sizeof vector);
  Access::fence();
  hipify::ptx::results<Type, Access::count> values;
  for (int index = 0; index < Access::count; ++index) values.at(index) = vector[index];
  return values;
}

HIPIFY_INSTRUCTION void hipify_ptx_st(hipify_bits<uint64_t> address, const hipify_bits<Type> (&values)[hipify::ptx::access<Type, Words...>::count]) {
  using Access = hipify::ptx::access<Type, Words...>;
  typename Access::Vector vector = {};
  for (int index = 0; index < Access::count; ++index) vector[index] = static_cast<typename Access::Bits>(values[index]);
  typename Access::Vector* target = hipify::ptx::pointer<typename Access::Vector, Words...>(address);
  Access::fence();
  if (Access::is_seen) *static_cast<volatile typename Access::Vector*>(target) = vector;
  else __builtin_memcpy(target, &vector, sizeof vector);
}

// The copy is done at once. Of `size` bytes, those after the first `used` are zeros.
__device__ inline void hipify_ptx_cp_async(hipify_bits<uint64_t> target, hipify_bits<uint64_t> origin, hipify_bits<uint32_t> size,
                                           hipify_bits<uint32_t> used = 16) {
  hipify::copy_or_clear(hipify::ptx::pointer<char, hipify_shared>(target), hipify::ptx::pointer<char>(origin), size.value, used.value);
}
__device__ inline void hipify_ptx_cp_async_unless(hipify_bits<uint64_t> target, hipify_bits<uint64_t> origin, hipify_bits<uint32_t> size,
                                                  hipify_bits<bool> gives_zeros) {
  hipify_ptx_cp_async(target, origin, size, gives_zeros.value ? 0 : size.value);
}

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_cvta(hipify_bits<Type> address) { return hipify::ptx::pointer<char, Words...>(address); }
HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_cvta_to(hipify_bits<Type> address) {
  return HIPIFY_WITH(hipify_shared) ? address.value & 0xffffffffu : address.value;
}

#define HIPIFY_NATIVE(name, builtin)                                                                                 \
  HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_atom_##name(hipify_bits<uint64_t> address, hipify_bits<Type> operand) { \
    using Access = hipify::ptx::access<Type, Words...>;                                                              \
    HIPIFY_ON_ANY_MEMORY {                                                                                           \
      return __scoped_atomic_##builtin(hipify::ptx::pointer<Type, Words...>(address), operand.value, Access::order, Access::scope); \
    }                                                                                                                \
  }
HIPIFY_NATIVE(add, fetch_add)
HIPIFY_NATIVE(and, fetch_and)
HIPIFY_NATIVE(or, fetch_or)
HIPIFY_NATIVE(xor, fetch_xor)
HIPIFY_NATIVE(min, fetch_min)
HIPIFY_NATIVE(max, fetch_max)
HIPIFY_NATIVE(exch, exchange_n)
#undef HIPIFY_NATIVE

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_atom_cas(hipify_bits<uint64_t> address, hipify_bits<Type> expected, hipify_bits<Type> wanted) {
  using Access = hipify::ptx::access<Type, Words...>;
  if (sizeof(Type) < 4) return hipify::ptx::update<Type, Words...>(address, [&](hipify_bits<Type> seen) { return seen.value == expected.value ? wanted : seen; });
  HIPIFY_ON_ANY_MEMORY {
    __scoped_atomic_compare_exchange_n(hipify::ptx::pointer<Type, Words...>(address), &expected.value, wanted.value, false, Access::order,
                                       Access::order == __ATOMIC_ACQ_REL || Access::order == __ATOMIC_ACQUIRE ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED, Access::scope);
  }
  return expected;
}

#define HIPIFY_LOOPING(name, ...)                                                                                         \
  HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_atom_##name(hipify_bits<uint64_t> address, hipify_bits<Type> operand) { \
    return hipify::ptx::update<Type, Words...>(address, [&](hipify_bits<Type> seen) { return __VA_ARGS__; });             \
  }
HIPIFY_LOOPING(inc, seen.value >= operand.value ? 0 : seen.value + 1)
HIPIFY_LOOPING(dec, seen.value == 0 || seen.value > operand.value ? operand.value : seen.value - 1)
#undef HIPIFY_LOOPING

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_atom_add_small(hipify_bits<uint64_t> address, hipify_bits<Type> operand) {
#if HIPIFY_HAS_PAIR_ATOMICS
  if (sizeof(Type) == 4 && hipify::ptx::access<Type, Words...>::order == __ATOMIC_RELAXED && !HIPIFY_WITH(hipify_sys)) {
    return hipify::add_pair(hipify::ptx::pointer<uint32_t, Words...>(address), operand, __is_same(Type, hipify_bf16x2));
  }
#endif
  return hipify::ptx::update<Type, Words...>(address, [&](hipify_bits<Type> seen) { return hipify_ptx_fadd<Type>(seen, operand); });
}
#endif
