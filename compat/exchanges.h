// How the lanes of a warp read each other's values. A lane that doesn't run gives 0.
#if HIPIFY_AMD_KERNELS
namespace hipify {
// The wave's lane that is this warp's lane 0.
__device__ inline unsigned first_lane() { return __lane_id() & 32u; }

template <class Value>
__device__ inline Value read_in_wave(Value value, unsigned lane) {
  return map_words(value, [lane](int word) { return __builtin_amdgcn_ds_bpermute(static_cast<int>(lane << 2), word); });
}
template <class Value>
__device__ inline Value read_lane(Value value, unsigned lane) { return read_in_wave(value, first_lane() | lane); }
template <class Value>
__device__ inline Value read_by(Value value, unsigned distance) { return read_in_wave(value, __lane_id() + distance); }

// DPP moves a value inside a row of 16 lanes as part of another instruction, with no trip through the crossbar.
enum : int { swap_neighbours = 0xb1, swap_pairs = 0x4e, reverse_4 = 0x1b, reverse_8 = 0x141, reverse_16 = 0x140 };
enum : int { from_above = 0x100, from_below = 0x110, rotate_row = 0x120, xor_in_row = 0x160 };

template <int Control>
__device__ inline int dpp(int word) { return __builtin_amdgcn_update_dpp(0, word, Control, 15, 15, true); }

// A quad is four lanes. The even quads read the next one, or the odd quads the one before, and the others keep `own`.
__device__ inline int from_next_quad(int own, int offered) { return __builtin_amdgcn_update_dpp(own, offered, from_above + 4, 15, 5, true); }
__device__ inline int from_last_quad(int own, int offered) { return __builtin_amdgcn_update_dpp(own, offered, from_below + 4, 15, 10, true); }

// Reads the lane whose number differs in some bits. It is short only if the optimiser knows them.
__device__ inline __attribute__((always_inline)) int across(int word, unsigned bit) {
  switch (bit) {
    case 1: return dpp<swap_neighbours>(word);
    case 2: return dpp<swap_pairs>(word);
#ifdef __GFX9__
    case 4: return from_last_quad(dpp<from_above + 4>(word), word);
    case 8: return dpp<rotate_row + 8>(word);
#elif !defined(__GFX8__)
    case 4: return dpp<xor_in_row + 4>(word);
    case 8: return dpp<xor_in_row + 8>(word);
#endif
    case 16: return __builtin_amdgcn_ds_swizzle(word, 16 << 10 | 31);
    default: return read_lane(word, (__lane_id() ^ bit) & 31u);
  }
}

// A butterfly's step. A lane whose partner is beyond its segment reads itself.
template <class Value>
__device__ inline __attribute__((always_inline)) Value read_across(Value value, unsigned bits, unsigned width) {
  bits &= 31u;
  if (__builtin_constant_p(bits < width) && __builtin_constant_p(bits) && bits < width) {
    return map_words(value, [bits](int word) __attribute__((always_inline)) { return across(word, bits); });
  }
  const unsigned self = __lane_id() & 31u;
  return read_lane(value, (self ^ bits) <= (self | (width - 1)) ? self ^ bits : self);
}
}  // namespace hipify
#endif
