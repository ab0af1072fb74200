// PTX's shuffles, votes and reductions, on a warp of 32 lanes. Without `.sync` they take every lane that runs.
#if HIPIFY_AMD_KERNELS
// `bounds` holds the last lane in range, and from bit 8 on the bits of a lane's number that name its segment.
// The second result says whether the source was in range.
HIPIFY_INSTRUCTION hipify::ptx::results<Type, 2> hipify_ptx_shfl(hipify_bits<Type> offered, hipify_bits<uint32_t> selector,
                                                                 hipify_bits<uint32_t> bounds) {
  const int self = hipify_lane_id(), step = selector.value & 31, segment = bounds.value >> 8 & 31;
  const int bound = (self & segment) | (bounds.value & 31 & ~segment);
  const int source = HIPIFY_WITH(hipify_up)     ? self - step
                     : HIPIFY_WITH(hipify_down) ? self + step
                     : HIPIFY_WITH(hipify_bfly) ? self ^ step
                                                : (self & segment) | (step & ~segment);
  const bool is_in_range = HIPIFY_WITH(hipify_up) ? source >= bound : source <= bound;
  hipify::ptx::results<Type, 2> both;
  const bool is_butterfly = HIPIFY_WITH(hipify_bfly) && __builtin_constant_p(bounds.value) && bounds.value == 31;
  both.at(0) = is_butterfly ? hipify::read_across(offered.value, step, 32) : hipify::read_lane(offered.value, is_in_range ? source : self);
  both.at(1) = is_in_range;
  return both;
}

#define HIPIFY_VOTE(name)                                                                                                     \
  HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_vote_##name(hipify_bits<bool> predicate, hipify_bits<uint32_t> members = ~0u) { \
    return hipify_##name##_sync(members.value, predicate.value);                                                              \
  }
HIPIFY_VOTE(all)
HIPIFY_VOTE(any)
HIPIFY_VOTE(ballot)
HIPIFY_VOTE(uni)
#undef HIPIFY_VOTE

HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_activemask() { return hipify_activemask(); }

HIPIFY_INSTRUCTION hipify_bits<uint32_t> hipify_ptx_match_any(hipify_bits<Type> offered, hipify_bits<uint32_t> members) {
  return hipify_match_any_sync(members.value, offered.value);
}
HIPIFY_INSTRUCTION hipify::ptx::results<uint32_t, 2> hipify_ptx_match_all(hipify_bits<Type> offered, hipify_bits<uint32_t> members) {
  int all_same;
  hipify::ptx::results<uint32_t, 2> both;
  both.at(0) = hipify_match_all_sync(members.value, offered.value, &all_same);
  both.at(1) = all_same;
  return both;
}

#define HIPIFY_REDUX(name)                                                                                               \
  HIPIFY_INSTRUCTION hipify_bits<Type> hipify_ptx_redux_##name(hipify_bits<Type> offered, hipify_bits<uint32_t> members) { \
    return hipify_reduce_##name##_sync(members.value, offered.value);                                                    \
  }
HIPIFY_REDUX(add)
HIPIFY_REDUX(and)
HIPIFY_REDUX(max)
HIPIFY_REDUX(min)
HIPIFY_REDUX(or)
HIPIFY_REDUX(xor)
#undef HIPIFY_REDUX
#endif
