// Fetches from the textures and surfaces of the part `arrays`, by the formulas of CUDA's programming guide.
#if HIPIFY_AMD_KERNELS
#if defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
#define HIPIFY_HAS_TEXTURE_UNIT 0
#else
#define HIPIFY_HAS_TEXTURE_UNIT 1
#endif
#if defined(HIPIFY_SOFTWARE_TEXTURES)
#define HIPIFY_READS_IMAGES HIPIFY_SOFTWARE_TEXTURES
#elif !HIPIFY_HAS_TEXTURE_UNIT || defined(__gfx90a__)
#define HIPIFY_READS_IMAGES 1
#else
#define HIPIFY_READS_IMAGES 0
#endif

namespace hipify {
namespace images {
// No kernel changes one, so it is read once for a whole wave.
using sampler = const __attribute__((address_space(4))) hipify_sampler;
__device__ inline sampler& sampler_of(const void* object) { return *(sampler*)reinterpret_cast<size_t>(object); }

// gfx90a's own unit still reads the objects that the runtime has made.
__device__ inline bool is_ours(const void* object) {
  return HIPIFY_READS_IMAGES && (!HIPIFY_HAS_TEXTURE_UNIT || sampler_of(object).image.mark == HIPIFY_IMAGE_MARK);
}

template <class Texel> struct channels { using type = Texel; static constexpr int count = 1; };
template <class Channel, unsigned Count> struct channels<HIP_vector_type<Channel, Count>> { using type = Channel; static constexpr int count = Count; };

// A channel's bits, with its sign spread. A missing one is 0.
__device__ inline unsigned channel_bits(sampler& from, const char* texel, int index) {
  using Global = const __attribute__((address_space(1))) char;
  Global* place = (Global*)texel + index * (from.image.format.x / 8);
  const bool is_signed = from.image.format.f == hipChannelFormatKindSigned;
  if (index > 0 && index >= from.image.channels) return 0;
  if (from.image.format.x == 32) return *(const any_word*)place;
  if (from.image.format.x == 16) return is_signed ? static_cast<short>(*(const any_half_word*)place) : *(const any_half_word*)place;
  return is_signed ? static_cast<signed char>(*place) : static_cast<unsigned char>(*place);
}

template <class Integer>
__device__ inline void convert(Integer& value, sampler&, unsigned bits, int) { value = static_cast<Integer>(bits); }
__device__ inline void convert(float& value, sampler& from, unsigned bits, int index) {
  const int width = from.image.format.x;
  if (width == 32) {
    value = bit_cast<float>(bits);
  } else if (from.image.format.f == hipChannelFormatKindFloat) {
    value = bit_cast<_Float16>(static_cast<unsigned short>(bits));
  } else {
    const bool is_signed = from.image.format.f == hipChannelFormatKindSigned;
    value = __builtin_fmaxf(static_cast<float>(static_cast<int>(bits)) / static_cast<float>((1 << (width - is_signed)) - 1), -1);
    if (from.reading.sRGB && width == 8 && index < 3) {
      value = value <= 0.04045f ? value / 12.92f : __builtin_amdgcn_exp2f(2.4f * __builtin_amdgcn_logf((value + 0.055f) / 1.055f));
    }
  }
}

__device__ inline char* row_of(sampler& from, int y, int z) { return from.image.data + (static_cast<size_t>(z) * from.image.size[1] + y) * from.image.pitch; }

template <class Channel, int Count> struct texel { Channel at[Count]; };

// A place with a negative index is the border.
template <class Channel, int Count>
__device__ inline texel<Channel, Count> read(sampler& from, int x, int y, int z) {
  texel<Channel, Count> value;
  const char* place = row_of(from, y, z) + static_cast<size_t>(x) * (from.image.channels * from.image.format.x / 8);
  for (int index = 0; index < Count; ++index) {
    if ((x | y | z) < 0) value.at[index] = static_cast<Channel>(from.reading.borderColor[index]);
    else convert(value.at[index], from, channel_bits(from, place, index), index);
  }
  return value;
}

// The two texels around a coordinate, and the weight of the second, which has 8 bits.
struct span {
  int first, second;
  float weight;
};
__device__ inline span locate(sampler& from, int axis, float at, bool is_linear, bool is_on_face) {
  const int size = from.image.size[axis];
  const bool is_normalized = from.reading.normalizedCoords || is_on_face;
  const int given = is_on_face ? hipAddressModeClamp : from.reading.addressMode[axis];
  const int mode = is_normalized || given == hipAddressModeBorder ? given : hipAddressModeClamp;
  if (mode == hipAddressModeWrap) at -= __builtin_floorf(at);
  if (mode == hipAddressModeMirror) at = 1 - __builtin_fabsf(at - 2 * __builtin_floorf(at / 2) - 1);
  at = __builtin_fminf(__builtin_fmaxf((is_normalized ? at * size : at) - (is_linear ? 0.5f : 0), -2), size + 1.0f);
  const auto within = [=](int index) {
    if (index >= 0 && index < size) return index;
    return mode == hipAddressModeBorder ? -1 : (index < 0) == (mode == hipAddressModeWrap) ? size - 1 : 0;
  };
  const float floor = __builtin_floorf(at);
  return {within(static_cast<int>(floor)), within(static_cast<int>(floor) + 1), is_linear ? __builtin_rintf((at - floor) * 256) / 256 : 0};
}

__device__ inline int layer_within(int layer, int count) { return layer < 0 ? 0 : layer < count ? layer : count - 1; }

// `slice` is the layer or face of an image with fewer than three axes.
template <class Texel, int Axes>
__device__ inline Texel sample(const void* object, float x, float y, float z, int slice = 0, bool is_on_face = false) {
  using Channel = typename channels<Texel>::type;
  constexpr int count = channels<Texel>::count;
  sampler& from = sampler_of(object);
  const bool is_linear = __is_same(Channel, float) && from.reading.filterMode == hipFilterModeLinear;
  const span across = locate(from, 0, x, is_linear, is_on_face), down = Axes > 1 ? locate(from, 1, y, is_linear, is_on_face) : span{};
  const span deep = Axes > 2 ? locate(from, 2, z, is_linear, false) : span{layer_within(slice, from.image.size[2]), 0, 0};
  texel<Channel, count> sum = {};
#pragma nounroll
  for (int corner = 0; corner < (is_linear ? 1 << Axes : 1); ++corner) {
    const auto index = [=](span it, int bit) { return corner & bit ? it.second : it.first; };
    const auto share = [=](span it, int bit) { return corner & bit ? it.weight : 1 - it.weight; };
    const float weight = share(across, 1) * share(down, 2) * share(deep, 4);
    if (weight == 0) continue;
    const auto value = read<Channel, count>(from, index(across, 1), index(down, 2), index(deep, 4));
    for (int at = 0; at < count; ++at) sum.at[at] = is_linear ? static_cast<Channel>(sum.at[at] + weight * value.at[at]) : value.at[at];
  }
  return bit_cast<Texel>(sum);
}

template <class Texel>
__device__ inline Texel fetch(const void* object, int x) {
  sampler& from = sampler_of(object);
  if (static_cast<unsigned>(x) >= static_cast<unsigned>(from.image.size[0])) return Texel{};
  return bit_cast<Texel>(read<typename channels<Texel>::type, channels<Texel>::count>(from, x & 0x7fffffff, 0, 0));
}

// One channel of the four texels that a linear filter would read.
template <class Texel>
__device__ inline Texel gather(const void* object, float x, float y, int channel) {
  using Channel = typename channels<Texel>::type;
  sampler& from = sampler_of(object);
  const span across = locate(from, 0, x, true, false), down = locate(from, 1, y, true, false);
  const auto at = [&](int column, int row) {
    const auto all = read<Channel, 4>(from, column, row, 0);
    return channel == 0 ? all.at[0] : channel == 1 ? all.at[1] : channel == 2 ? all.at[2] : all.at[3];
  };
  return Texel(at(across.first, down.second), at(across.second, down.second), at(across.second, down.first), at(across.first, down.first));
}

template <class Texel>
__device__ inline Texel sample_cube(const void* object, float x, float y, float z, int layer) {
  const float along_x = __builtin_fabsf(x), along_y = __builtin_fabsf(y), along_z = __builtin_fabsf(z);
  const int axis = along_x > along_y && along_x > along_z ? 0 : along_y > along_z ? 1 : 2;
  const float major = axis == 0 ? x : axis == 1 ? y : z, sign = major < 0 ? -1 : 1;
  const float s = axis == 0 ? -sign * z : axis == 1 ? x : sign * x, t = axis == 1 ? sign * z : -y;
  const int face = 6 * layer_within(layer, sampler_of(object).image.size[2] / 6) + 2 * axis + (major < 0);
  return sample<Texel, 2>(object, (s / (sign * major) + 1) / 2, (t / (sign * major) + 1) / 2, 0, face, true);
}

// A surface's `x` counts bytes. Outside it there is nothing to write to, and a read gives zeros.
template <class Texel>
__device__ inline Texel* cell(const void* object, int x, int y, int z) {
  sampler& of = sampler_of(object);
  const bool is_inside = (x | y | z) >= 0 && x + sizeof(Texel) <= of.image.pitch && y < of.image.size[1] && z < of.image.size[2];
  return is_inside ? reinterpret_cast<Texel*>(row_of(of, y, z) + x) : nullptr;
}
template <class Texel>
__device__ inline int clamped(const void* object, int x) { return x < 0 ? 0 : ::min(x, int(sampler_of(object).image.pitch - sizeof(Texel))); }
}  // namespace images
}  // namespace hipify

#if HIPIFY_HAS_TEXTURE_UNIT
#define HIPIFY_OR_UNIT(...) if (!hipify::images::is_ours(object)) return __VA_ARGS__;
#else
#define HIPIFY_OR_UNIT(...)
#endif
#define HIPIFY_LIST(...) __VA_ARGS__

#if HIPIFY_READS_IMAGES
// The first function is declared before ours, so it finds only HIP's.
#define HIPIFY_FETCH(name, parameters, arguments, ...)                                                                \
  template <class Texel>                                                                                              \
  __device__ inline Texel hipify_##name(hipTextureObject_t object, HIPIFY_LIST parameters) {                          \
    HIPIFY_OR_UNIT(::name<Texel>(object, HIPIFY_LIST arguments))                                                      \
    return hipify::images::__VA_ARGS__;                                                                               \
  }                                                                                                                   \
  template <class Texel>                                                                                              \
  HIPIFY_CORRECTION __device__ Texel name(hipTextureObject_t object, HIPIFY_LIST parameters) {                        \
    return hipify_##name<Texel>(object, HIPIFY_LIST arguments);                                                       \
  }                                                                                                                   \
  template <class Texel>                                                                                              \
  HIPIFY_CORRECTION __device__ void name(Texel* value, hipTextureObject_t object, HIPIFY_LIST parameters) {           \
    *value = hipify_##name<Texel>(object, HIPIFY_LIST arguments);                                                     \
  }
// An image of ours has one level of detail.
#define HIPIFY_SAMPLE(name, Slope, parameters, arguments, ...)                                                                                   \
  HIPIFY_FETCH(name, parameters, arguments, __VA_ARGS__)                                                                                         \
  HIPIFY_FETCH(name##Grad, (HIPIFY_LIST parameters, __attribute__((unused)) Slope dx, __attribute__((unused)) Slope dy), (HIPIFY_LIST arguments, dx, dy), __VA_ARGS__) \
  HIPIFY_FETCH(name##Lod, (HIPIFY_LIST parameters, __attribute__((unused)) float level), (HIPIFY_LIST arguments, level), __VA_ARGS__)
HIPIFY_FETCH(tex1Dfetch, (int x), (x), fetch<Texel>(object, x))
HIPIFY_FETCH(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel), gather<Texel>(object, x, y, channel))
HIPIFY_SAMPLE(tex1D, float, (float x), (x), sample<Texel, 1>(object, x, 0, 0))
HIPIFY_SAMPLE(tex2D, float2, (float x, float y), (x, y), sample<Texel, 2>(object, x, y, 0))
HIPIFY_SAMPLE(tex3D, float4, (float x, float y, float z), (x, y, z), sample<Texel, 3>(object, x, y, z))
HIPIFY_SAMPLE(tex1DLayered, float, (float x, int layer), (x, layer), sample<Texel, 1>(object, x, 0, 0, layer))
HIPIFY_SAMPLE(tex2DLayered, float2, (float x, float y, int layer), (x, y, layer), sample<Texel, 2>(object, x, y, 0, layer))
HIPIFY_SAMPLE(texCubemap, float4, (float x, float y, float z), (x, y, z), sample_cube<Texel>(object, x, y, z, 0))
HIPIFY_SAMPLE(texCubemapLayered, float4, (float x, float y, float z, int layer), (x, y, z, layer), sample_cube<Texel>(object, x, y, z, layer))
#undef HIPIFY_SAMPLE
#undef HIPIFY_FETCH

// A texture reference holds an object.
#define HIPIFY_BY_REFERENCE(name, Shape, Result, parameters, arguments)                                               \
  template <class Texel, hipTextureReadMode Mode>                                                                     \
  HIPIFY_CORRECTION __device__ Result<Texel, Mode> name(texture<Texel, Shape, Mode> reference, HIPIFY_LIST parameters) { \
    return hipify_##name<Result<Texel, Mode>>(reference.textureObject, HIPIFY_LIST arguments);                        \
  }
HIPIFY_BY_REFERENCE(tex1Dfetch, hipTextureType1D, __hip_tex_ret_t, (int x), (x))
HIPIFY_BY_REFERENCE(tex1D, hipTextureType1D, __hip_tex_ret_t, (float x), (x))
HIPIFY_BY_REFERENCE(tex2D, hipTextureType2D, __hip_tex_ret_t, (float x, float y), (x, y))
HIPIFY_BY_REFERENCE(tex3D, hipTextureType3D, __hip_tex_ret_t, (float x, float y, float z), (x, y, z))
HIPIFY_BY_REFERENCE(tex1DLayered, hipTextureType1DLayered, __hip_tex_ret_t, (float x, int layer), (x, layer))
HIPIFY_BY_REFERENCE(tex2DLayered, hipTextureType2DLayered, __hip_tex_ret_t, (float x, float y, int layer), (x, y, layer))
HIPIFY_BY_REFERENCE(texCubemap, hipTextureTypeCubemap, __hip_tex_ret_t, (float x, float y, float z), (x, y, z))
HIPIFY_BY_REFERENCE(tex2Dgather, hipTextureType2D, __hip_tex2dgather_ret_t, (float x, float y, int channel = 0), (x, y, channel))
#undef HIPIFY_BY_REFERENCE

#define HIPIFY_SURFACE(name, parameters, arguments, place, mode, bounded)                                             \
  template <class Texel>                                                                                              \
  __device__ inline void hipify_##name##read(Texel* value, hipSurfaceObject_t object, HIPIFY_LIST parameters) {       \
    HIPIFY_OR_UNIT(::name##read<Texel>(value, object, HIPIFY_LIST arguments))                                         \
    const Texel* cell = hipify::images::cell<Texel>(object, HIPIFY_LIST place);                                       \
    *value = cell ? *cell : Texel{};                                                                                  \
  }                                                                                                                   \
  template <class Texel>                                                                                              \
  __device__ inline void hipify_##name##write(Texel value, hipSurfaceObject_t object, HIPIFY_LIST parameters) {       \
    HIPIFY_OR_UNIT(::name##write<Texel>(value, object, HIPIFY_LIST arguments))                                        \
    if (Texel* cell = hipify::images::cell<Texel>(object, HIPIFY_LIST place)) *cell = value;                          \
  }                                                                                                                   \
  template <class Texel>                                                                                              \
  HIPIFY_CORRECTION __device__ void name##read(Texel* value, hipSurfaceObject_t object, HIPIFY_LIST parameters HIPIFY_LIST mode) { \
    bounded hipify_##name##read(value, object, HIPIFY_LIST arguments);                                                \
  }                                                                                                                   \
  template <class Texel>                                                                                              \
  HIPIFY_CORRECTION __device__ void name##write(Texel value, hipSurfaceObject_t object, HIPIFY_LIST parameters) {     \
    hipify_##name##write(value, object, HIPIFY_LIST arguments);                                                       \
  }
// Of HIP's, only this read takes a boundary mode.
HIPIFY_SURFACE(surf1D, (int x), (x), (x, 0, 0), (, int mode = hipBoundaryModeZero),
               if (mode == hipBoundaryModeClamp && hipify::images::is_ours(object)) x = hipify::images::clamped<Texel>(object, x);)
HIPIFY_SURFACE(surf2D, (int x, int y), (x, y), (x, y, 0), (), )
HIPIFY_SURFACE(surf3D, (int x, int y, int z), (x, y, z), (x, y, z), (), )
HIPIFY_SURFACE(surf1DLayered, (int x, int layer), (x, layer), (x, 0, layer), (), )
HIPIFY_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer), (x, y, layer), (), )
HIPIFY_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face), (x, y, face), (), )
#undef HIPIFY_SURFACE
#endif

// CUDA's reads may return their value.
#define HIPIFY_READ(name, parameters, arguments)                                           \
  template <class Texel>                                                                   \
  __device__ inline Texel name(hipSurfaceObject_t object, HIPIFY_LIST parameters) {        \
    Texel value;                                                                           \
    name(&value, object, HIPIFY_LIST arguments);                                           \
    return value;                                                                          \
  }
HIPIFY_READ(surf1Dread, (int x), (x))
HIPIFY_READ(surf2Dread, (int x, int y), (x, y))
HIPIFY_READ(surf3Dread, (int x, int y, int z), (x, y, z))
HIPIFY_READ(surf1DLayeredread, (int x, int layer), (x, layer))
HIPIFY_READ(surf2DLayeredread, (int x, int y, int layer), (x, y, layer))
#undef HIPIFY_READ
#undef HIPIFY_LIST
#undef HIPIFY_OR_UNIT
#endif
