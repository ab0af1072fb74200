// libcu++'s atomics, for host and device code. On NVIDIA, and where libhipcxx is installed, the real ones are used.
#ifdef __cplusplus
#if HIPIFY_HAS_LIBCUDACXX
#include <cuda/atomic>
#include <cuda/std/atomic>
#else
#include <atomic>

// Only a GPU's compiler has scopes.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_SCOPED(builtin, ...) HIPIFY_ON_ANY_MEMORY { return __scoped_atomic_##builtin(__VA_ARGS__, hipify_scope(Scope)); }
#else
#define HIPIFY_SCOPED(builtin, ...) return __atomic_##builtin(__VA_ARGS__);
#endif

namespace cuda {
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };

namespace std {
using ::std::memory_order;
using ::std::memory_order_acq_rel;
using ::std::memory_order_acquire;
using ::std::memory_order_consume;
using ::std::memory_order_relaxed;
using ::std::memory_order_release;
using ::std::memory_order_seq_cst;

#if HIPIFY_AMD_KERNELS
HIPIFY_EVERYWHERE constexpr int hipify_scope(thread_scope scope) {
  return scope == thread_scope_system ? __MEMORY_SCOPE_SYSTEM : scope == thread_scope_device ? __MEMORY_SCOPE_DEVICE : __MEMORY_SCOPE_WRKGRP;
}
#endif

template <size_t Bytes> struct hipify_word {};
template <> struct hipify_word<1> { using type = uint8_t; };
template <> struct hipify_word<2> { using type = uint16_t; };
template <> struct hipify_word<4> { using type = uint32_t; };
template <> struct hipify_word<8> { using type = uint64_t; };

// The operations of an atomic that has an `address()`. A value of any type moves as an integer of its size.
template <class Atomic, class Value, thread_scope Scope>
class hipify_operations {
  using Plain = typename remove_cv<Value>::type;
  using Step = typename conditional<is_pointer<Plain>::value, ptrdiff_t, Plain>::type;
  using Word = typename hipify_word<sizeof(Value)>::type;
  using Self = const volatile Atomic;

  HIPIFY_EVERYWHERE Plain* place() const volatile { return const_cast<Plain*>(static_cast<Self*>(this)->hipify_address()); }
  HIPIFY_EVERYWHERE Word* word() const volatile { return reinterpret_cast<Word*>(place()); }
  HIPIFY_EVERYWHERE static Word to_word(const Plain& value) {
    Word bits;
    __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof bits);
    return bits;
  }
  HIPIFY_EVERYWHERE static Plain from_word(Word bits) {
    union Either { Word bits; Plain value; HIPIFY_EVERYWHERE Either() {} } either;
    __builtin_memcpy(static_cast<void*>(&either.value), &bits, sizeof bits);
    return either.value;
  }
  HIPIFY_EVERYWHERE static constexpr memory_order on_failure(memory_order order) {
    return order == memory_order_acq_rel ? memory_order_acquire : order == memory_order_release ? memory_order_relaxed : order;
  }

  HIPIFY_EVERYWHERE Word load_word(int order) const volatile { HIPIFY_SCOPED(load_n, word(), order) }
  HIPIFY_EVERYWHERE Word exchange_word(Word bits, int order) const volatile { HIPIFY_SCOPED(exchange_n, word(), bits, order) }
  HIPIFY_EVERYWHERE bool replace_word(Word* expected, Word bits, int order, int failure_order) const volatile {
    HIPIFY_SCOPED(compare_exchange_n, word(), expected, bits, false, order, failure_order)
  }
  template <class Function>
  HIPIFY_EVERYWHERE Plain update(memory_order order, Function function) const volatile {
    Plain seen = load(memory_order_relaxed);
    while (!compare_exchange_weak(seen, function(seen), order, memory_order_relaxed)) {}
    return seen;
  }
  HIPIFY_EVERYWHERE Plain add(Step step, memory_order order, true_type) const volatile { HIPIFY_SCOPED(fetch_add, place(), step, int(order)) }
  HIPIFY_EVERYWHERE Plain add(Step step, memory_order order, false_type) const volatile {
    return update(order, [step](Plain seen) -> Plain { return seen + step; });
  }
  HIPIFY_EVERYWHERE Plain subtract(Step step, memory_order order, true_type) const volatile { HIPIFY_SCOPED(fetch_sub, place(), step, int(order)) }
  HIPIFY_EVERYWHERE Plain subtract(Step step, memory_order order, false_type) const volatile {
    return update(order, [step](Plain seen) -> Plain { return seen - step; });
  }

 public:
  using value_type = Plain;
  using difference_type = Step;
  static constexpr bool is_always_lock_free = true;

#define HIPIFY_ORDERED memory_order order = memory_order_seq_cst) const volatile noexcept
  HIPIFY_EVERYWHERE bool is_lock_free() const volatile noexcept { return true; }
  HIPIFY_EVERYWHERE Plain load(HIPIFY_ORDERED { return from_word(load_word(int(order))); }
  HIPIFY_EVERYWHERE void store(Plain value, HIPIFY_ORDERED { HIPIFY_SCOPED(store_n, word(), to_word(value), int(order)) }
  HIPIFY_EVERYWHERE Plain exchange(Plain value, HIPIFY_ORDERED { return from_word(exchange_word(to_word(value), int(order))); }
  HIPIFY_EVERYWHERE operator Plain() const volatile noexcept { return load(); }

#define HIPIFY_COMPARE_EXCHANGE(name)                                                                                        \
  HIPIFY_EVERYWHERE bool name(Plain& expected, Plain value, memory_order order, memory_order failure_order) const volatile noexcept { \
    Word seen = to_word(expected);                                                                                  \
    if (replace_word(&seen, to_word(value), int(order), int(failure_order))) return true;                           \
    expected = from_word(seen);                                                                                     \
    return false;                                                                                                   \
  }                                                                                                                 \
  HIPIFY_EVERYWHERE bool name(Plain& expected, Plain value, HIPIFY_ORDERED { return name(expected, value, order, on_failure(order)); }
  HIPIFY_COMPARE_EXCHANGE(compare_exchange_weak)
  HIPIFY_COMPARE_EXCHANGE(compare_exchange_strong)
#undef HIPIFY_COMPARE_EXCHANGE

  HIPIFY_EVERYWHERE Plain fetch_add(Step step, HIPIFY_ORDERED { return add(step, order, is_integral<Plain>()); }
  HIPIFY_EVERYWHERE Plain fetch_sub(Step step, HIPIFY_ORDERED { return subtract(step, order, is_integral<Plain>()); }
  HIPIFY_EVERYWHERE Plain fetch_and(Plain bits, HIPIFY_ORDERED { HIPIFY_SCOPED(fetch_and, place(), bits, int(order)) }
  HIPIFY_EVERYWHERE Plain fetch_or(Plain bits, HIPIFY_ORDERED { HIPIFY_SCOPED(fetch_or, place(), bits, int(order)) }
  HIPIFY_EVERYWHERE Plain fetch_xor(Plain bits, HIPIFY_ORDERED { HIPIFY_SCOPED(fetch_xor, place(), bits, int(order)) }
  HIPIFY_EVERYWHERE Plain fetch_min(Plain value, HIPIFY_ORDERED {
    return update(order, [value](Plain seen) { return value < seen ? value : seen; });
  }
  HIPIFY_EVERYWHERE Plain fetch_max(Plain value, HIPIFY_ORDERED {
    return update(order, [value](Plain seen) { return seen < value ? value : seen; });
  }

#define HIPIFY_COMPOUND(compound, operation, fetch) \
  HIPIFY_EVERYWHERE Plain operator compound(Step step) const volatile noexcept { return static_cast<Plain>(fetch(step) operation step); }
  HIPIFY_COMPOUND(+=, +, fetch_add)
  HIPIFY_COMPOUND(-=, -, fetch_sub)
  HIPIFY_COMPOUND(&=, &, fetch_and)
  HIPIFY_COMPOUND(|=, |, fetch_or)
  HIPIFY_COMPOUND(^=, ^, fetch_xor)
#undef HIPIFY_COMPOUND
  HIPIFY_EVERYWHERE Plain operator++() const volatile noexcept { return *this += 1; }
  HIPIFY_EVERYWHERE Plain operator--() const volatile noexcept { return *this -= 1; }
  HIPIFY_EVERYWHERE Plain operator++(int) const volatile noexcept { return fetch_add(1); }
  HIPIFY_EVERYWHERE Plain operator--(int) const volatile noexcept { return fetch_sub(1); }

  // A waiter polls, so it needs no notice.
  HIPIFY_EVERYWHERE void wait(Plain value, HIPIFY_ORDERED { while (load_word(int(order)) == to_word(value)) {} }
  HIPIFY_EVERYWHERE void notify_one() const volatile noexcept {}
  HIPIFY_EVERYWHERE void notify_all() const volatile noexcept {}
#undef HIPIFY_ORDERED
};
}  // namespace std

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

template <class Value, thread_scope Scope = thread_scope_system>
struct atomic : std::hipify_operations<atomic<Value, Scope>, Value, Scope> {
  alignas(sizeof(Value)) Value hipify_value;

  atomic() = default;
  HIPIFY_EVERYWHERE constexpr atomic(Value value) noexcept : hipify_value(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  HIPIFY_EVERYWHERE Value operator=(Value value) noexcept { return this->store(value), value; }
  HIPIFY_EVERYWHERE Value operator=(Value value) volatile noexcept { return this->store(value), value; }
  HIPIFY_EVERYWHERE const volatile Value* hipify_address() const volatile { return &hipify_value; }
};

template <class Value, thread_scope Scope = thread_scope_system>
struct atomic_ref : std::hipify_operations<atomic_ref<Value, Scope>, Value, Scope> {
  static constexpr std::size_t required_alignment = sizeof(Value);
  Value* hipify_target;

  HIPIFY_EVERYWHERE explicit constexpr atomic_ref(Value& target) noexcept : hipify_target(&target) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  HIPIFY_EVERYWHERE Value operator=(Value value) const noexcept { return this->store(value), value; }
  HIPIFY_EVERYWHERE Value* hipify_address() const volatile { return hipify_target; }
};

// A fence is at least as strong as its order asks.
HIPIFY_EVERYWHERE inline void atomic_thread_fence(memory_order order, __attribute__((unused)) thread_scope scope = thread_scope_system) {
#ifdef __HIP_DEVICE_COMPILE__
  if (order == memory_order_relaxed) return;
  scope == thread_scope_system ? __threadfence_system() : scope == thread_scope_device ? __threadfence() : __threadfence_block();
#else
  __atomic_thread_fence(int(order));
#endif
}
HIPIFY_EVERYWHERE inline void atomic_signal_fence(memory_order order) { __atomic_signal_fence(int(order)); }

namespace std {
template <class Value>
struct atomic : ::cuda::atomic<Value> {
  atomic() = default;
  HIPIFY_EVERYWHERE constexpr atomic(Value value) noexcept : ::cuda::atomic<Value>(value) {}
  using ::cuda::atomic<Value>::operator=;
};
template <class Value>
struct atomic_ref : ::cuda::atomic_ref<Value> {
  HIPIFY_EVERYWHERE explicit constexpr atomic_ref(Value& target) noexcept : ::cuda::atomic_ref<Value>(target) {}
  using ::cuda::atomic_ref<Value>::operator=;
};
using ::cuda::atomic_signal_fence;
using ::cuda::atomic_thread_fence;
}  // namespace std
}  // namespace cuda
#undef HIPIFY_SCOPED
#endif
#endif
