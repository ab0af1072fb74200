// Products of small matrices on AMD's matrix cores, for half, bf16 and bytes. Each warp has its own, and no value crosses to the other.
//
// On a wave of 64 that takes MFMA's 4x4x4 form, which is 16 small products: a quad of lanes multiplies four rows, one in each lane
// of some quad of its group, by its own four columns. A row or a column is given in runs of four elements.
#if HIPIFY_AMD_KERNELS
#if defined(__gfx90a__) || defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define HIPIFY_HAS_MFMA 1
#else
#define HIPIFY_HAS_MFMA 0
#endif
#if defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPIFY_HAS_RDNA_WMMA 1
#else
#define HIPIFY_HAS_RDNA_WMMA 0
#endif

namespace hipify {
namespace cores {
template <class Element, int Count> using vector = Element __attribute__((ext_vector_type(Count)));
template <int Count> using words = vector<uint32_t, Count>;

template <class Type> struct kind { static constexpr bool is_served = false; };
template <class Sum, int RunWords> struct served {
  using sum = Sum;
  static constexpr bool is_served = true;
  static constexpr int run_words = RunWords;
};
template <> struct kind<hipify_f16> : served<float, 2> {
  __device__ static float read(uint32_t word, int index) { return ptx::real<hipify_f16>::read(word >> 16 * index); }
};
template <> struct kind<hipify_bf16> : served<float, 2> {
  __device__ static float read(uint32_t word, int index) { return ptx::real<hipify_bf16>::read(word >> 16 * index); }
};
template <> struct kind<int8_t> : served<int, 1> {
  __device__ static int read(uint32_t word, int index) { return static_cast<int8_t>(word >> 8 * index); }
};
template <> struct kind<uint8_t> : served<int, 1> {
  __device__ static int read(uint32_t word, int index) { return static_cast<uint8_t>(word >> 8 * index); }
};

// Sums of integers wrap.
__device__ inline float plus(float sum, float term) { return sum + term; }
__device__ inline int plus(int sum, int term) { return static_cast<int>(static_cast<uint32_t>(sum) + static_cast<uint32_t>(term)); }

// MFMA writes the registers of the lanes that don't run too, where the other warp may have what it needs later. So a warp
// that is on its own calls a slower function.
__device__ inline bool is_wave_full() { return __builtin_expect(__builtin_amdgcn_read_exec() == ~0ull, true); }

// A group of `Lanes` lanes multiplies 4 * `Quads` rows by its columns. Each lane has its whole column, of `Depth` words, and gets that
// column of the product. The rows are dealt out: the group's quad q has the rows 4 * (q % Quads) to 3 more, and of those the share q / Quads.
template <class Left, class Right, int Lanes, int Quads, int Depth>
struct product {
  using sum = typename kind<Left>::sum;
  static constexpr int run_words = kind<Left>::run_words, share = Depth * Quads * 4 / Lanes;
  using Rows = words<share>;
  using Column = words<Depth>;
  using Sums = vector<sum, 4 * Quads>;

  __device__ static Sums plain(Rows rows, Column column, Sums sums) {
    const unsigned first = __lane_id() & ~(Lanes - 1u);
    // Beside the cores it is the rare way, and as a loop it takes few registers from the kernel.
    constexpr int unrolled = HIPIFY_HAS_MFMA ? 1 : Depth;
#pragma unroll unrolled
    for (unsigned step = 0; step < Depth; ++step) {
#pragma unroll
      for (int row = 0; row < 4 * Quads; ++row) {
        const uint32_t word = read_in_wave<uint32_t>(rows[step % share], first + row + step / share * 4 * Quads);
        for (int index = 0; index < 4 / run_words; ++index) {
          sums[row] = plus(sums[row], kind<Left>::read(word, index) * kind<Right>::read(column[step], index));
        }
      }
    }
    return sums;
  }

#if HIPIFY_HAS_MFMA
  __device__ static Sums in_full_wave(Rows rows, Column column, Sums sums) { return on_cores(Left(), Right(), rows, column, sums); }
  __device__ static Sums in_any_wave(Rows rows, Column column, Sums sums) {
    const bool has_no_neighbour = blockDim.x * blockDim.y * blockDim.z == 32;
    return has_no_neighbour ? in_full_wave(rows, column, sums) : plain(rows, column, sums);
  }
  __device__ static Sums add(Rows rows, Column column, Sums sums) {
    return is_wave_full() ? in_full_wave(rows, column, sums) : add_aside(rows, column, sums);
  }

 private:
  __device__ __attribute__((noinline)) static Sums add_aside(Rows rows, Column column, Sums sums) { return in_any_wave(rows, column, sums); }

  template <int> struct number {};
  static constexpr int group = Lanes == 32 ? 3 : Lanes == 16 ? 2 : 1, steps = Depth / run_words * Quads;

  template <int Quad>
  __device__ static vector<float, 4> mfma(hipify_f16, words<2> row, words<2> column, vector<float, 4> sums) {
    return __builtin_amdgcn_mfma_f32_4x4x4f16((vector<_Float16, 4>)row, (vector<_Float16, 4>)column, sums, group, Quad, 0);
  }
  template <int Quad>
  __device__ static vector<float, 4> mfma(hipify_bf16, words<2> row, words<2> column, vector<float, 4> sums) {
    return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k((vector<short, 4>)row, (vector<short, 4>)column, sums, group, Quad, 0);
  }
  template <int Quad>
  __device__ static vector<int, 4> mfma(int8_t, words<2> row, words<2> column, vector<int, 4> sums) {
    return __builtin_amdgcn_mfma_i32_4x4x4i8(row[0], column[0], sums, group, Quad, 0);
  }

  template <class Type>
  __device__ static void from_step(number<steps>, Type, Rows, Column, vector<sum, 4>*) {}
  template <int Step, class Type>
  __device__ static void from_step(number<Step>, Type type, Rows rows, Column column, vector<sum, 4>* sums) {
    constexpr int quad = Step % Quads, first = Step / Quads * run_words, last = first + run_words - 1;
    const words<2> row = {rows[first % share], rows[last % share]}, own = {column[first], column[last]};
    sums[quad] = mfma<quad + first / share * Quads>(type, row, own, sums[quad]);
    from_step(number<Step + 1>(), type, rows, column, sums);
  }

  template <class Type>
  __device__ static Sums on_cores(Type type, Type, Rows rows, Column column, Sums sums) {
    vector<sum, 4> quads[Quads];
    __builtin_memcpy(quads, &sums, sizeof quads);
    from_step(number<0>(), type, rows, column, quads);
    return bit_cast<Sums>(quads);
  }
  // MFMA's bytes are signed. An unsigned one is its low seven bits, less its top bit taken as signed.
  __device__ static Sums less(Sums sums, Sums other) { return (Sums)((words<4 * Quads>)sums - (words<4 * Quads>)other); }
  __device__ static Sums on_cores(int8_t, uint8_t, Rows rows, Column column, Sums sums) {
    return less(on_cores(int8_t(), int8_t(), rows, column & 0x7f7f7f7fu, sums), on_cores(int8_t(), int8_t(), rows, column & 0x80808080u, Sums(0)));
  }
  __device__ static Sums on_cores(uint8_t, int8_t, Rows rows, Column column, Sums sums) { return split_rows(int8_t(), rows, column, sums); }
  __device__ static Sums on_cores(uint8_t, uint8_t, Rows rows, Column column, Sums sums) { return split_rows(uint8_t(), rows, column, sums); }
  template <class Type>
  __device__ static Sums split_rows(Type type, Rows rows, Column column, Sums sums) {
    return less(on_cores(int8_t(), type, rows & 0x7f7f7f7fu, column, sums), on_cores(int8_t(), type, rows & 0x80808080u, column, Sums(0)));
  }
#else
  __device__ static Sums add(Rows rows, Column column, Sums sums) { return plain(rows, column, sums); }
#endif
};

#if HIPIFY_HAS_RDNA_WMMA
// RDNA 3's product of 16 rows and 16 columns. The lanes n and n + 16 both give row n and column n. Of that column of the
// product, the first gets the even rows and the second the odd ones.
__device__ inline vector<float, 8> wmma(hipify_f16, hipify_f16, words<8> row, words<8> column, vector<float, 8> sums) {
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32((vector<_Float16, 16>)row, (vector<_Float16, 16>)column, sums);
}
__device__ inline vector<float, 8> wmma(hipify_bf16, hipify_bf16, words<8> row, words<8> column, vector<float, 8> sums) {
  return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32((vector<short, 16>)row, (vector<short, 16>)column, sums);
}
template <class Left, class Right>
__device__ inline vector<int, 8> wmma(Left, Right, words<4> row, words<4> column, vector<int, 8> sums) {
  return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(Left(-1) < 0, (vector<int, 4>)row, Right(-1) < 0, (vector<int, 4>)column, sums, false);
}
template <class Left, class Right>
__device__ inline vector<int, 8> wmma(Left left, Right right, words<8> row, words<8> column, vector<int, 8> sums) {
  return wmma(left, right, row.hi, column.hi, wmma(left, right, row.lo, column.lo, sums));
}
template <class Type>
__device__ inline vector<float, 8> wmma(Type type, Type, words<4> row, words<4> column, vector<float, 8> sums) {
  words<8> long_row = {}, long_column = {};
  long_row.lo = row, long_column.lo = column;
  return wmma(type, type, long_row, long_column, sums);
}
#endif

// PTX's product of 16 rows and 8 columns. The lane 4g + t has the quarter t of the rows g and g + 8 and of the column g, each of `Depth`
// words. It gets those rows' elements in the columns 2t and 2t + 1.
template <class Left, class Right, bool IsWaveFull, int Depth>
__device__ inline vector<typename kind<Left>::sum, 4> moved_product(words<Depth> upper, words<Depth> lower, words<Depth> right) {
  using Sum = typename kind<Left>::sum;
  const unsigned self = __lane_id();
  // Neighbours trade, so that an even lane has two quarters of the upper row, and an odd lane the same two of the lower.
  words<2 * Depth> half_row;
  for (int index = 0; index < Depth; ++index) {
    const uint32_t other_upper = dpp<swap_neighbours>(upper[index]), other_lower = dpp<swap_neighbours>(lower[index]);
    half_row[index] = self & 1 ? other_lower : upper[index];
    half_row[Depth + index] = self & 1 ? lower[index] : other_upper;
  }
  // This lane works on the column 2t + g % 2, for the rows that it and its partner in the next or last quad need.
  const unsigned column_at = (self & 32) | (self & 3) << 3 | (self & 4);
  words<4 * Depth> column;
  for (int index = 0; index < 4 * Depth; ++index) column[index] = read_in_wave<uint32_t>(right[index % Depth], column_at + index / Depth);

#if HIPIFY_HAS_RDNA_WMMA
  const unsigned row_at = (self & 1) << 4 | (self & 6) << 1 | (self >> 3 & 1);
  words<4 * Depth> row;
  for (int index = 0; index < 4 * Depth; ++index) row[index] = read_in_wave<uint32_t>(half_row[index % (2 * Depth)], row_at + index / (2 * Depth) * 2);
  const vector<Sum, 8> all = wmma(Left(), Right(), row, column, vector<Sum, 8>(0));
  const vector<Sum, 4> sums = self & 8 ? all.s2367 : all.s0145;
#else
  // Among eight lanes, this one's place moves its lowest bit to the top.
  const unsigned row_at = (self & ~7u) | (0x73625140u >> (self << 2 & 31) & 7);
  using Product = product<Left, Right, 8, 1, 4 * Depth>;
  const auto rows = read_in_wave(half_row, row_at);
  const vector<Sum, 4> sums = IsWaveFull ? Product::in_full_wave(rows, column, 0) : Product::in_any_wave(rows, column, 0);
#endif
  const auto bits = (vector<int, 4>)sums;
  return (vector<Sum, 4>)vector<int, 4>{from_last_quad(bits[0], bits[1]), from_next_quad(bits[1], bits[0]),
                                        from_last_quad(bits[2], bits[3]), from_next_quad(bits[3], bits[2])};
}

template <class Left, class Right, int Depth>
__device__ __attribute__((noinline)) vector<typename kind<Left>::sum, 4> moved_product_aside(words<Depth> upper, words<Depth> lower, words<Depth> right) {
  return moved_product<Left, Right, false, Depth>(upper, lower, right);
}
template <class Left, class Right, int Depth>
__device__ inline vector<typename kind<Left>::sum, 4> product_as_ptx(words<Depth> upper, words<Depth> lower, words<Depth> right) {
  if (HIPIFY_HAS_RDNA_WMMA || is_wave_full()) return moved_product<Left, Right, true, Depth>(upper, lower, right);
  return moved_product_aside<Left, Right, Depth>(upper, lower, right);
}
}  // namespace cores
}  // namespace hipify
#endif
