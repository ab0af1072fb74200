// PTX's matrix instructions, with the layouts of the PTX ISA.
//
// A matrix is made of blocks of 8 rows, and each block is one register in every lane. The four lanes from 4r on
// hold row r, each a run of as many elements as fit. B's blocks are transposed, and C's have 8 columns.
#if HIPIFY_AMD_KERNELS
namespace hipify {
namespace ptx {
// How the factors of a type lie in a register, and what their products are added up in.
template <class Type> struct factor {
  using word = uint32_t;
  using sum = int64_t;
  static constexpr int count = 4;
  __device__ static int read(word bits, int index) { return static_cast<Type>(bits >> 8 * index); }
};
template <class Type> struct small_factor {
  using word = uint32_t;
  using sum = float;
  static constexpr int count = 2;
  __device__ static float read(word bits, int index) { return real<Type>::read(bits >> 16 * index); }
};
template <> struct factor<hipify_f16> : small_factor<hipify_f16> {};
template <> struct factor<hipify_bf16> : small_factor<hipify_bf16> {};
template <> struct factor<hipify_tf32> {
  using word = uint32_t;
  using sum = float;
  static constexpr int count = 1;
  __device__ static float read(word bits, int) { return cut<float>(bits >> 13 << 13); }
};
template <> struct factor<double> {
  using word = uint64_t;
  using sum = double;
  static constexpr int count = 1;
  __device__ static double read(word bits, int) { return cut<double>(bits); }
};

template <class Type>
__host__ __device__ constexpr bool is_on_cores() { return cores::kind<Type>::is_served && (HIPIFY_HAS_MFMA || HIPIFY_HAS_RDNA_WMMA); }

// The sums are A times B, plus `addend(index)`. The sizes count blocks: A's run down first, B's along the depth, and the sums' down.
template <class Left, class Right, int Rows, int Columns, int Depth, class Addend, typename only_if<!is_on_cores<Left>()>::type = 0>
__device__ inline void multiply_add(typename factor<Left>::sum* sums, const typename factor<Left>::word* left,
                                    const typename factor<Right>::word* right, Addend addend) {
  for (int index = 0; index < 2 * Rows * Columns; ++index) sums[index] = addend(index);
  const unsigned own_row = hipify_lane_id() & ~3u, own_columns = hipify_lane_id() % 4 * 8;
#pragma unroll
  for (int step = 0; step < 4 * Depth; ++step) {
    typename factor<Left>::word rows[Rows];
    for (int row = 0; row < Rows; ++row) rows[row] = read_lane(left[step / 4 * Rows + row], own_row + step % 4);
#pragma unroll
    for (int column = 0; column < 2 * Columns; ++column) {
      const auto run = read_lane(right[column / 2 * Depth + step / 4], own_columns + column % 2 * 4 + step % 4);
      for (int row = 0; row < Rows; ++row) {
        for (int index = 0; index < factor<Left>::count; ++index) {
          sums[2 * (column / 2 * Rows + row) + column % 2] += factor<Left>::read(rows[row], index) * factor<Right>::read(run, index);
        }
      }
    }
  }
}

// As a fused product with a 1 that the optimiser can't see, a sum takes a half and gives one in the same instruction.
template <int Count, class Terms, class Addend>
__device__ inline void add_each(float* sums, int first, Terms terms, Addend addend) {
  float unit = 1;
  asm("" : "+v"(unit));
  for (int index = 0; index < Count; ++index) sums[first + index] = __builtin_fmaf(terms[index], unit, addend(first + index));
}
template <int Count, class Terms, class Addend>
__device__ inline void add_each(int64_t* sums, int first, Terms terms, Addend addend) {
  for (int index = 0; index < Count; ++index) sums[first + index] = int64_t{terms[index]} + addend(first + index);
}

// The same on the matrix cores, two blocks of rows at a time. If there is only one, it is taken twice.
template <class Left, class Right, int Rows, int Columns, int Depth, class Addend, typename only_if<is_on_cores<Left>()>::type = 0>
__device__ inline void multiply_add(typename factor<Left>::sum* sums, const uint32_t* left, const uint32_t* right, Addend addend) {
#pragma unroll
  for (int block = 0; block < Rows * Columns; block += Rows > 1 ? 2 : 1) {
    cores::words<Depth> upper, lower, column;
    for (int step = 0; step < Depth; ++step) {
      upper[step] = left[step * Rows + block % Rows], lower[step] = left[step * Rows + (block + 1) % Rows];
      column[step] = right[block / Rows * Depth + step];
    }
    add_each<(Rows > 1 ? 4 : 2)>(sums, 2 * block, cores::product_as_ptx<Left, Right, Depth>(upper, lower, column), addend);
  }
}

// Keeps the optimiser from pairing two such sums, after which it would convert each half apart.
__device__ inline _Float16 half_by_itself(float sum) {
  _Float16 half = static_cast<_Float16>(sum);
  asm("" : "+v"(half));
  return half;
}

// How sums lie in C's and D's registers.
template <class Type> struct accumulator {
  using word = Type;
  static constexpr int count = 1;
  __device__ static Type read(const hipify_bits<word>* words, int index) { return words[index].value; }
  template <hipify_ptx_word... Words, class Sum>
  __device__ static word write(const Sum* sums) {
    const bool saturates = HIPIFY_WITH(hipify_satfinite) && __is_integral(Type);
    return static_cast<Type>(saturates && *sums > INT32_MAX ? INT32_MAX : saturates && *sums < INT32_MIN ? INT32_MIN : *sums);
  }
};
template <> struct accumulator<hipify_f16> {
  using word = uint32_t;
  static constexpr int count = 2;
  __device__ static float read(const hipify_bits<word>* words, int index) { return bit_cast<two_halves>(words[index / 2].value)[index % 2]; }
  template <hipify_ptx_word...>
  __device__ static word write(const float* sums) { return bit_cast<word>(two_halves{half_by_itself(sums[0]), half_by_itself(sums[1])}); }
};

template <class Type, int Sums>
using accumulated = results<typename accumulator<Type>::word, Sums / accumulator<Type>::count>;

template <class Type, hipify_ptx_word... Words, class Sum, int Count>
__device__ inline accumulated<Type, Count> written(const Sum (&sums)[Count]) {
  constexpr int step = accumulator<Type>::count;
  accumulated<Type, Count> words;
  for (int index = 0; index < Count; index += step) words.at(index / step) = accumulator<Type>::template write<Words...>(sums + index);
  return words;
}

template <hipify_ptx_word... Words>
__device__ constexpr int blocks() { return HIPIFY_WITH(hipify_x4) ? 4 : HIPIFY_WITH(hipify_x2) ? 2 : 1; }

// One of a lane's two elements of a block in memory. Each of the block's rows has its address in one lane.
template <hipify_ptx_word... Words>
__device__ inline any_half_word* element(hipify_bits<uint64_t> address, int block, int index) {
  const unsigned row = hipify_lane_id() / 4, column = hipify_lane_id() % 4 * 2 + index;
  const bool is_transposed = HIPIFY_WITH(hipify_trans);
  // A generic address points into shared memory too.
  const uint32_t start = read_lane(static_cast<uint32_t>(address.value), 8 * block + (is_transposed ? column : row));
  return pointer<uint16_t, hipify_shared>(start + 2 * (is_transposed ? row : column));
}
}  // namespace ptx
}  // namespace hipify

// The shape follows from the numbers of registers.
template <class Result, class Left, class Right, class Addend, hipify_ptx_word... Words, int Lefts, int Rights, int Addends>
__device__ inline hipify::ptx::accumulated<Result, 2 * Lefts / Rights> hipify_ptx_mma(
    const hipify_bits<typename hipify::ptx::factor<Left>::word> (&left)[Lefts],
    const hipify_bits<typename hipify::ptx::factor<Right>::word> (&right)[Rights],
    const hipify_bits<typename hipify::ptx::accumulator<Addend>::word> (&addend)[Addends]) {
  typename hipify::ptx::factor<Left>::word lefts[Lefts], rights[Rights];
  typename hipify::ptx::factor<Left>::sum sums[2 * Lefts / Rights];
  for (int index = 0; index < Lefts; ++index) lefts[index] = left[index].value;
  for (int index = 0; index < Rights; ++index) rights[index] = right[index].value;
  const auto read = [&](int index) { return hipify::ptx::accumulator<Addend>::read(addend, index); };
  hipify::ptx::multiply_add<Left, Right, Lefts / Rights, 1, Rights>(sums, lefts, rights, read);
  return hipify::ptx::written<Result, Words...>(sums);
}

// m8n8k4 on halves is four products. Each takes four lanes from both halves of the warp.
template <class Result, class Left, class Right, class Addend, hipify_ptx_word LeftOrder, hipify_ptx_word RightOrder, int Addends>
__device__ inline hipify::ptx::accumulated<Result, 8> hipify_ptx_mma_quads(
    const hipify_bits<uint32_t> (&left)[2], const hipify_bits<uint32_t> (&right)[2],
    const hipify_bits<typename hipify::ptx::accumulator<Addend>::word> (&addend)[Addends]) {
  const unsigned self = hipify_lane_id();
  // A lane holds either a whole row of A or column of B, or one step of the depth for four of them.
  const auto read = [self](const hipify_bits<uint32_t>(&words)[2], bool holds_line, unsigned line, unsigned step) {
    const uint64_t four = hipify::read_lane(uint64_t{words[1].value} << 32 | words[0].value, (self & 12) + line / 4 * 16 + (holds_line ? line % 4 : step));
    return hipify::ptx::real<Left>::read(four >> 16 * (holds_line ? step : line % 4));
  };
  const bool is_packed = hipify::ptx::accumulator<Result>::count == 2;
  float sums[8];
  for (unsigned index = 0; index < 8; ++index) {
    const unsigned row = self / 16 * 4 + (is_packed ? self % 4 : (self & 1) + (index & 2));
    const unsigned column = is_packed ? index : (index & 5) + (self & 2);
    sums[index] = hipify::ptx::accumulator<Addend>::read(addend, index);
    for (unsigned step = 0; step < 4; ++step) {
      const float first = read(left, LeftOrder == hipify_row, row, step);
      sums[index] += first * read(right, RightOrder == hipify_col, column, step);
    }
  }
  return hipify::ptx::written<Result>(sums);
}

HIPIFY_INSTRUCTION hipify::ptx::results<uint32_t, hipify::ptx::blocks<Words...>()> hipify_ptx_ldmatrix(hipify_bits<uint64_t> address) {
  hipify::ptx::results<uint32_t, hipify::ptx::blocks<Words...>()> words;
  hipify_syncwarp();
  for (int block = 0; block < hipify::ptx::blocks<Words...>(); ++block) {
    const auto at = [&](int index) { return hipify::ptx::element<Words...>(address, block, index); };
    if (HIPIFY_WITH(hipify_trans)) words.at(block) = hipify::bit_cast<uint32_t>(hipify::cores::vector<uint16_t, 2>{*at(0), *at(1)});
    else words.at(block) = *reinterpret_cast<hipify::any_word*>(at(0));
  }
  hipify_syncwarp();
  return words;
}

HIPIFY_INSTRUCTION void hipify_ptx_stmatrix(hipify_bits<uint64_t> address, const hipify_bits<uint32_t> (&words)[hipify::ptx::blocks<Words...>()]) {
  hipify_syncwarp();
  for (int block = 0; block < hipify::ptx::blocks<Words...>(); ++block) {
    const auto at = [&](int index) { return hipify::ptx::element<Words...>(address, block, index); };
    if (HIPIFY_WITH(hipify_trans)) *at(0) = words[block].value & 0xffff, *at(1) = words[block].value >> 16;
    else *reinterpret_cast<hipify::any_word*>(at(0)) = words[block].value;
  }
  hipify_syncwarp();
}

HIPIFY_INSTRUCTION hipify_bits<uint32_t> hipify_ptx_movmatrix(hipify_bits<uint32_t> word) {
  const unsigned row = hipify_lane_id() / 4, column = hipify_lane_id() % 4 * 2;
  uint32_t transposed = 0;
  for (int index = 0; index < 2; ++index) {
    transposed |= (hipify::read_lane(word.value, 4 * (column + index) + row / 2) >> row % 2 * 16 & 0xffff) << 16 * index;
  }
  return transposed;
}
#endif
