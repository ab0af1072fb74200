// libcu++'s barriers, pipelines and asynchronous copies. A copy is done at once, which a later wait can't tell from an asynchronous one.
#ifdef __cplusplus
#if !HIPIFY_AMD
#include <cuda/barrier>
#include <cuda/pipeline>
#elif HIPIFY_AMD_KERNELS
namespace cuda {
struct hipify_no_completion {
  __host__ __device__ void operator()() const {}
};

// It has no initializers, so that it can be `__shared__`.
template <thread_scope Scope, class Completion = hipify_no_completion>
class barrier {
  static constexpr int scope = Scope == thread_scope_system ? __MEMORY_SCOPE_SYSTEM : Scope == thread_scope_device ? __MEMORY_SCOPE_DEVICE : __MEMORY_SCOPE_WRKGRP;
  unsigned phase;
  int missing, expected;
  alignas(Completion) char completion[sizeof(Completion)];

  // The last to arrive starts the next phase. It must have done so before any lane of its wave starts to wait.
  __host__ __device__ static void stay_together() {
#ifdef __HIP_DEVICE_COMPILE__
    __builtin_amdgcn_wave_barrier();
#endif
  }

 public:
  struct arrival_token { unsigned phase; };

  barrier() = default;
  barrier(const barrier&) = delete;
  __host__ __device__ explicit barrier(ptrdiff_t count, Completion function = Completion()) { init(this, count, function); }
  __host__ __device__ friend void init(barrier* it, ptrdiff_t count, Completion function = Completion()) {
    it->phase = 0, it->missing = it->expected = static_cast<int>(count);
    __builtin_memcpy(it->completion, static_cast<const void*>(&function), sizeof function);
  }
  __host__ __device__ static constexpr ptrdiff_t max() { return 0x7fffffff; }

  __host__ __device__ arrival_token arrive(ptrdiff_t count = 1) {
    const unsigned now = __scoped_atomic_load_n(&phase, __ATOMIC_RELAXED, scope);
    if (__scoped_atomic_fetch_sub(&missing, static_cast<int>(count), __ATOMIC_ACQ_REL, scope) == count) {
      (*reinterpret_cast<Completion*>(completion))();
      __scoped_atomic_store_n(&missing, __scoped_atomic_load_n(&expected, __ATOMIC_RELAXED, scope), __ATOMIC_RELAXED, scope);
      __scoped_atomic_store_n(&phase, now + 1, __ATOMIC_RELEASE, scope);
    }
    stay_together();
    return {now};
  }
  __host__ __device__ bool try_wait_parity(bool parity) const { return (__scoped_atomic_load_n(&phase, __ATOMIC_ACQUIRE, scope) & 1) != parity; }
  __host__ __device__ void wait_parity(bool parity) const {
    while (!try_wait_parity(parity)) {
#ifdef __HIP_DEVICE_COMPILE__
      __builtin_amdgcn_s_sleep(1);
#endif
    }
    stay_together();
  }
  __host__ __device__ void wait(arrival_token&& token) const { wait_parity(token.phase & 1); }
  __host__ __device__ void arrive_and_wait() { wait(arrive()); }
  __host__ __device__ void arrive_and_drop() {
    __scoped_atomic_fetch_sub(&expected, 1, __ATOMIC_RELAXED, scope);
    arrive();
  }
};

enum class pipeline_role { producer, consumer };

template <thread_scope Scope>
struct hipify_stage {
  barrier<Scope> filled, emptied;
};
template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  hipify_stage<Scope> hipify_stages[Stages];
  int hipify_producers, hipify_users;
};

template <thread_scope Scope>
class pipeline {
  hipify_stage<Scope>* stages;
  int* users;
  unsigned count, committed = 0, released = 0;

 public:
  template <class Group, unsigned char Stages>
  __device__ pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, bool produces, bool consumes)
      : stages(state->hipify_stages), users(&state->hipify_users), count(Stages) {
    const int members = static_cast<int>(group.size());
    if (group.thread_rank() == 0) state->hipify_producers = 0, *users = members;
    group.sync();
    if (produces) atomicAdd(&state->hipify_producers, 1);
    group.sync();
    for (unsigned stage = group.thread_rank(); stage < count; stage += members) {
      init(&stages[stage].filled, state->hipify_producers);
      init(&stages[stage].emptied, produces && consumes ? members : members - state->hipify_producers);
    }
    group.sync();
  }

  // A stage is free in its first round, and then once the round before has been released.
  __device__ void producer_acquire() {
    if (committed >= count) stages[committed % count].emptied.wait_parity((committed / count - 1) & 1);
  }
  __device__ void producer_commit() { stages[committed++ % count].filled.arrive(); }
  __device__ void consumer_wait() { stages[released % count].filled.wait_parity(released / count & 1); }
  __device__ void consumer_release() { stages[released++ % count].emptied.arrive(); }
  __device__ bool quit() { return atomicSub(users, 1) == 1; }
};

// A thread's own copies are done already.
template <>
class pipeline<thread_scope_thread> {
 public:
  __host__ __device__ void producer_acquire() {}
  __host__ __device__ void producer_commit() {}
  __host__ __device__ void consumer_wait() {}
  __host__ __device__ void consumer_release() {}
  __host__ __device__ bool quit() { return true; }
};
template <unsigned char Prior>
__host__ __device__ inline void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}
template <class Barrier>
__host__ __device__ inline void pipeline_producer_commit(pipeline<thread_scope_thread>&, Barrier&) {}

__host__ __device__ inline pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <class Group, thread_scope Scope, unsigned char Stages>
__device__ inline pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) { return {group, state, true, true}; }
template <class Group, thread_scope Scope, unsigned char Stages>
__device__ inline pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, pipeline_role role) {
  return {group, state, role == pipeline_role::producer, role == pipeline_role::consumer};
}
template <class Group, thread_scope Scope, unsigned char Stages>
__device__ inline pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, size_t producers) {
  return make_pipeline(group, state, group.thread_rank() < producers ? pipeline_role::producer : pipeline_role::consumer);
}

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;

  __host__ __device__ explicit constexpr aligned_size_t(size_t size) : value(size) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};
template <class Size> struct hipify_promised { static constexpr size_t align = 1; };
template <size_t Alignment> struct hipify_promised<aligned_size_t<Alignment>> { static constexpr size_t align = Alignment; };
template <class Value> struct hipify_pointee { static constexpr size_t align = alignof(Value); };
template <> struct hipify_pointee<void> { static constexpr size_t align = 1; };

// Each of some threads copies its share, in the widest pieces that the size's type or the pointers' promises.
template <class Target, class Size>
__host__ __device__ inline void hipify_copy_share(size_t rank, size_t threads, Target* target, const void* origin, Size size) {
  constexpr size_t promised = hipify_promised<Size>::align > hipify_pointee<Target>::align ? hipify_promised<Size>::align : hipify_pointee<Target>::align;
  constexpr size_t width = promised < 16 ? promised : 16;
  typedef char __attribute__((ext_vector_type(width), may_alias)) Piece;
  const size_t bytes = size;
  char* const to = static_cast<char*>(static_cast<void*>(target));
  for (size_t at = rank; at < bytes / width; at += threads) reinterpret_cast<Piece*>(to)[at] = static_cast<const Piece*>(origin)[at];
  for (size_t at = bytes / width * width + rank; at < bytes; at += threads) to[at] = static_cast<const char*>(origin)[at];
}
template <class Target, class Size, class Waiter>
__host__ __device__ inline void memcpy_async(Target* target, const void* origin, Size size, Waiter&) { hipify_copy_share(0, 1, target, origin, size); }
template <class Group, class Target, class Size, class Waiter>
__host__ __device__ inline void memcpy_async(const Group& group, Target* target, const void* origin, Size size, Waiter&) {
  hipify_copy_share(group.thread_rank(), group.size(), target, origin, size);
}
}  // namespace cuda
#endif
#endif
