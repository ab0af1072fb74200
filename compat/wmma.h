// nvcuda::wmma, with a tile for each 32-lane warp. Fragments of half, bf16 and bytes lie as the matrix cores need them. The others,
// and all of them with the part `fragment_layout`, have as many elements as NVIDIA's, laid out as PTX's `mma` has them.
#if HIPIFY_AMD_KERNELS
#include <hip/hip_fp16.h>

namespace nvcuda {
namespace wmma {
struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

__device__ inline float __float_to_tf32(float value) { return hipify::bit_cast<float>(hipify::to_tf32(value, hipify::rounding::rna)); }
}  // namespace wmma
}  // namespace nvcuda

namespace hipify {
namespace tiles {
// How an element is stored, and PTX's name for it.
template <class Element> struct element { using stored = Element; using kind = Element; };
template <> struct element<__half> { using stored = __half; using kind = hipify_f16; };
template <> struct element<__hip_bfloat16> { using stored = __hip_bfloat16; using kind = hipify_bf16; };
template <> struct element<nvcuda::wmma::precision::tf32> { using stored = float; using kind = hipify_tf32; };

// The types of those fragments, and of no other, are multiplied 16 steps deep.
#ifdef HIPIFY_HAS_FRAGMENT_LAYOUT
__host__ __device__ constexpr bool suits_cores(int) { return false; }
#else
__host__ __device__ constexpr bool suits_cores(int depth) { return depth == 16; }
#endif
__host__ __device__ constexpr bool is_for_rdna(int columns) { return HIPIFY_HAS_RDNA_WMMA && columns == 16; }

// Which row and column a lane's element is. A run lies in one row of A or one column of B. After `distinct` elements the first ones repeat.
template <class Use, int M, int N, int K, class Element, bool = suits_cores(K)>
struct layout {
  static constexpr bool is_left = __is_same(Use, nvcuda::wmma::matrix_a);
  static constexpr int run = ptx::factor<typename element<Element>::kind>::count, lines = (is_left ? M : N) / 8, depth = K / (4 * run);
  static constexpr int distinct = lines * depth * run, count = __is_same(Element, __half) ? 16 : distinct;

  __device__ static unsigned offset(int index, unsigned stride, bool is_by_rows) {
    const int block = index % distinct / run;
    const unsigned line = hipify_lane_id() / 4 + 8 * (is_left ? block % lines : block / depth);
    const unsigned step = (hipify_lane_id() % 4 + 4 * (is_left ? block / lines : block % depth)) * run + index % run;
    return is_left == is_by_rows ? line * stride + step : step * stride + line;
  }
};
template <int M, int N, int K, class Element>
struct layout<nvcuda::wmma::accumulator, M, N, K, Element, false> {
  static constexpr int count = M * N / 32, distinct = count, run = 1;
  static constexpr bool is_left = true;

  __device__ static unsigned offset(int index, unsigned stride, bool is_by_rows) {
    const unsigned row = hipify_lane_id() / 4 + index / 2 % (M / 8) * 8;
    const unsigned column = hipify_lane_id() % 4 * 2 + index / 2 / (M / 8) * 8 + index % 2;
    return is_by_rows ? row * stride + column : column * stride + row;
  }
};

// For the cores a lane has a column of B, and eight rows of that column of the sums. `cores::product` says how A is dealt out.
template <class Use, int M, int N, int K, class Element>
struct layout<Use, M, N, K, Element, true> {
  static constexpr bool is_left = __is_same(Use, nvcuda::wmma::matrix_a);
  static constexpr int count = 16, distinct = is_left && !is_for_rdna(N) ? 128 / N : 16, run = distinct;

  __device__ static unsigned offset(int index, unsigned stride, bool is_by_rows) {
    const unsigned self = hipify_lane_id();
    const unsigned line = !is_left ? self % N : is_for_rdna(N) ? self % 2 * 8 + self % 16 / 2 : self / N * 8 + self % 8;
    const unsigned step = (distinct < 16 ? self % N / 8 * distinct : 0) + index;
    return is_left == is_by_rows ? line * stride + step : step * stride + line;
  }
};
template <int M, int N, int K, class Element>
struct layout<nvcuda::wmma::accumulator, M, N, K, Element, true> {
  static constexpr int count = 8, distinct = count, run = 1;
  static constexpr bool is_left = true;

  __device__ static unsigned offset(int index, unsigned stride, bool is_by_rows) {
    const unsigned row = hipify_lane_id() / N * 8 + index, column = hipify_lane_id() % N;
    return is_by_rows ? row * stride + column : column * stride + row;
  }
};

template <class Fragment>
__device__ inline void load(Fragment& tile, const typename Fragment::storage_element_type* origin, unsigned stride, bool is_by_rows) {
  using Layout = typename Fragment::hipify_layout;
  constexpr size_t size = sizeof *origin;
  char* const bytes = reinterpret_cast<char*>(tile.x);
  hipify_syncwarp();
  // CUDA has each row or column start at a multiple of 16 bytes.
  const int run = Layout::is_left == is_by_rows ? Layout::run : 1;
#pragma unroll
  for (int index = 0; index < Layout::distinct; index += run) {
    const auto* first = origin + Layout::offset(index, stride, is_by_rows);
    if (run > 1) copy_aligned<Layout::run * size>(bytes + index * size, first);
    else copy_aligned<size>(bytes + index * size, first);
  }
  hipify_syncwarp();
#pragma unroll
  for (int index = Layout::distinct; index < Layout::count; index += Layout::distinct) {
    __builtin_memcpy(bytes + index * size, bytes, Layout::distinct * size);
  }
}

template <class Element> __device__ inline Element number(Element value) { return value; }
__device__ inline float number(__half value) { return __half2float(value); }

// With `saturates` an infinity becomes the largest number, and NaN becomes zero.
__device__ inline float finite(float sum, float largest) { return sum != sum ? 0 : sum > largest ? largest : sum < -largest ? -largest : sum; }
__device__ inline void keep(__half& target, float sum, bool saturates) { target = bit_cast<__half>(ptx::half_by_itself(saturates ? finite(sum, 65504) : sum)); }
__device__ inline void keep(float& target, float sum, bool saturates) { target = saturates ? finite(sum, __FLT_MAX__) : sum; }
__device__ inline void keep(double& target, double sum, bool) { target = sum; }
__device__ inline void keep(int& target, int64_t sum, bool saturates) {
  target = saturates ? ptx::accumulator<int>::write<hipify_satfinite>(&sum) : static_cast<int>(sum);
}

template <class Fragment, class Words>
__device__ inline Words first_words(const Fragment& tile, Words words) {
  __builtin_memcpy(&words, static_cast<const void*>(tile.x), sizeof words);
  return words;
}

template <class Kind, int M, int N, int K, class Left, class Right, class Sum, class Addend, typename ptx::only_if<!suits_cores(K)>::type = 0>
__device__ inline void multiply_add(Sum* sums, const Left& left, const Right& right, Addend addend, bool) {
  using Factor = ptx::factor<Kind>;
  constexpr int depth = K / (4 * Factor::count);
  typename Factor::word lefts[M / 8 * depth], rights[N / 8 * depth];
  __builtin_memcpy(lefts, static_cast<const void*>(left.x), sizeof lefts);
  __builtin_memcpy(rights, static_cast<const void*>(right.x), sizeof rights);
  ptx::multiply_add<Kind, Kind, M / 8, N / 8, depth>(sums, lefts, rights, addend);
}

template <class Kind, int M, int N, int K, class Left, class Right, class Sum, class Addend, typename ptx::only_if<suits_cores(K)>::type = 0>
__device__ inline void multiply_add(Sum* sums, const Left& left, const Right& right, Addend addend, bool adds_later) {
  using Product = cores::product<Kind, Kind, N, 2, 4 * cores::kind<Kind>::run_words>;
  const auto column = first_words(right, typename Product::Column());
  typename Product::Sums terms;
  for (int index = 0; index < 8; ++index) terms[index] = adds_later ? 0 : addend(index);
#if HIPIFY_HAS_RDNA_WMMA
  if (is_for_rdna(N)) terms = cores::wmma(Kind(), Kind(), first_words(left, column), column, terms);
#endif
  if (!is_for_rdna(N)) terms = Product::add(first_words(left, typename Product::Rows()), column, terms);
  if (adds_later) return ptx::add_each<8>(sums, 0, terms, addend);
  for (int index = 0; index < 8; ++index) sums[index] = terms[index];
}
}  // namespace tiles
}  // namespace hipify

namespace nvcuda {
namespace wmma {
template <class Use, int M, int N, int K, class Element, class Order = void>
class fragment {
 public:
  using hipify_layout = hipify::tiles::layout<Use, M, N, K, Element>;
  using element_type = Element;
  using storage_element_type = typename hipify::tiles::element<Element>::stored;
  enum { num_elements = hipify_layout::count, num_storage_elements = num_elements };

  alignas(8) storage_element_type x[num_elements];
};

#define HIPIFY_SHAPE int M, int N, int K
template <class Fragment>
__device__ inline void fill_fragment(Fragment& tile, const typename Fragment::storage_element_type& value) {
  for (auto& each : tile.x) each = value;
}

template <class Use, HIPIFY_SHAPE, class Element, class Order>
__device__ inline void load_matrix_sync(fragment<Use, M, N, K, Element, Order>& tile,
                                        const typename hipify::tiles::element<Element>::stored* origin, unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout");
  hipify::tiles::load(tile, origin, stride, __is_same(Order, row_major));
}
template <HIPIFY_SHAPE, class Element>
__device__ inline void load_matrix_sync(fragment<accumulator, M, N, K, Element>& tile,
                                        const typename hipify::tiles::element<Element>::stored* origin, unsigned stride, layout_t order) {
  hipify::tiles::load(tile, origin, stride, order == mem_row_major);
}

template <HIPIFY_SHAPE, class Element>
__device__ inline void store_matrix_sync(typename hipify::tiles::element<Element>::stored* target,
                                         const fragment<accumulator, M, N, K, Element>& tile, unsigned stride, layout_t order) {
  using Layout = hipify::tiles::layout<accumulator, M, N, K, Element>;
  hipify_syncwarp();
  for (int index = 0; index < Layout::count; ++index) target[Layout::offset(index, stride, order == mem_row_major)] = tile.x[index];
  hipify_syncwarp();
}

template <HIPIFY_SHAPE, class Result, class Element, class LeftOrder, class RightOrder, class Addend>
__device__ inline void mma_sync(fragment<accumulator, M, N, K, Result>& result, const fragment<matrix_a, M, N, K, Element, LeftOrder>& left,
                                const fragment<matrix_b, M, N, K, Element, RightOrder>& right,
                                const fragment<accumulator, M, N, K, Addend>& addend, bool saturates = false) {
  using Kind = typename hipify::tiles::element<Element>::kind;
  typename hipify::ptx::factor<Kind>::sum sums[M * N / 32];
  const auto read = [&](int index) { return hipify::tiles::number(addend.x[index]); };
  // The cores add only to floats, and to integers that wrap.
  hipify::tiles::multiply_add<Kind, M, N, K>(sums, left, right, read, saturates || __is_same(Addend, __half));
  for (int index = 0; index < M * N / 32; ++index) hipify::tiles::keep(result.x[index], sums[index], saturates);
}
#undef HIPIFY_SHAPE
}  // namespace wmma
}  // namespace nvcuda
#elif defined(__CUDACC__)
#include <mma.h>
#endif
