// Vector types whose operators lose to every operator of the project's. CUDA's have none, and HIP's match
// better than most: with them `z + 1` adds to both parts of a complex number, whatever the project has defined.
// So HIP's types go into a namespace, and types of the same names and layout take their place. They keep
// operators for ROCm's libraries, which take each operand through a conversion, the worst match that C++ has.
#if HIPIFY_AMD && defined(__cplusplus)
#ifdef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
#warning "include hipify_compat.h before ROCm's headers, or HIP's operators on vectors may win against the project's"
#else
extern "C++" {
#include <array>
#include <initializer_list>
#include <iosfwd>
#include <type_traits>

#include <hip/hip_common.h>
#include <hip/amd_detail/host_defines.h>

namespace hipify_vectors {
#include <hip/amd_detail/amd_hip_vector_types.h>
}
using hipify_vectors::HIP_vector_base;
template <typename Element, unsigned int Size>
struct HIP_vector_type;

namespace hipify_operands {
template <bool Holds>
using only_if = typename std::enable_if<Holds, int>::type;

// A vector, or a number that stands for each of its elements.
template <class Element, unsigned Size>
struct value {
  Element elements[Size];

  HIPIFY_EVERYWHERE value(const ::HIP_vector_type<Element, Size>& vector) {
    for (unsigned index = 0; index < Size; ++index) elements[index] = vector[index];
  }
  template <class Number, only_if<std::is_arithmetic<Number>::value> = 0>
  HIPIFY_EVERYWHERE value(Number number) {
    for (Element& element : elements) element = static_cast<Element>(number);
  }
};

template <class Element, unsigned Size>
struct variable {
  ::HIP_vector_type<Element, Size>& vector;

  HIPIFY_EVERYWHERE variable(::HIP_vector_type<Element, Size>& target) : vector(target) {}
};

// A number in braces, which may be narrowed as nvcc allows.
template <class Element>
struct listed {
  Element value;

  template <class Number, only_if<std::is_convertible<Number, Element>::value> = 0>
  HIPIFY_EVERYWHERE constexpr listed(Number number) : value(static_cast<Element>(number)) {}
};

template <unsigned... Each>
struct indices {};
template <unsigned Count, unsigned... Rest>
struct indices_below : indices_below<Count - 1, Count - 1, Rest...> {};
template <unsigned... Rest>
struct indices_below<0, Rest...> : indices<Rest...> {};
}  // namespace hipify_operands

// Each is a template, so it also loses to an operator of the project's that converts its operands too.
#define HIPIFY_VECTOR_OPERATOR template <int = 0> friend HIPIFY_EVERYWHERE
#define HIPIFY_EACH_ELEMENT for (unsigned index = 0; index < Size; ++index)
#define HIPIFY_BINARY(symbol)                                                                           \
  HIPIFY_VECTOR_OPERATOR HIP_vector_type operator symbol(Value left, Value right) {                     \
    HIP_vector_type result{};                                                                           \
    HIPIFY_EACH_ELEMENT result[index] = left.elements[index] symbol right.elements[index];              \
    return result;                                                                                      \
  }                                                                                                     \
  HIPIFY_VECTOR_OPERATOR HIP_vector_type& operator symbol##=(Variable left, Value right) {              \
    HIPIFY_EACH_ELEMENT left.vector[index] symbol##= right.elements[index];                             \
    return left.vector;                                                                                 \
  }
#define HIPIFY_UNARY(symbol)                                              \
  HIPIFY_VECTOR_OPERATOR HIP_vector_type operator symbol(Value operand) { \
    HIP_vector_type result{};                                             \
    HIPIFY_EACH_ELEMENT result[index] = symbol operand.elements[index];   \
    return result;                                                        \
  }
#define HIPIFY_STEP(symbol)                                                       \
  HIPIFY_VECTOR_OPERATOR HIP_vector_type& operator symbol(Variable operand) {     \
    HIPIFY_EACH_ELEMENT symbol operand.vector[index];                             \
    return operand.vector;                                                        \
  }                                                                               \
  HIPIFY_VECTOR_OPERATOR HIP_vector_type operator symbol(Variable operand, int) { \
    const HIP_vector_type before = operand.vector;                                \
    HIPIFY_EACH_ELEMENT symbol operand.vector[index];                             \
    return before;                                                                \
  }

template <typename Element, unsigned int Size>
struct HIP_vector_type : HIP_vector_base<Element, Size> {
  HIP_vector_type() = default;
  template <class Number, hipify_operands::only_if<std::is_convertible<Number, Element>::value> = 0>
  HIPIFY_EVERYWHERE explicit constexpr HIP_vector_type(Number number) noexcept
      : HIP_vector_base<Element, Size>{static_cast<Element>(number)} {}
  template <class... Numbers, hipify_operands::only_if<(Size > 1) && sizeof...(Numbers) == Size> = 0>
  HIPIFY_EVERYWHERE constexpr HIP_vector_type(Numbers... numbers) noexcept
      : HIP_vector_base<Element, Size>{static_cast<Element>(numbers)...} {}
  // CUDA's vectors are plain structs, so braces give zeros for what they leave out. HIP's would repeat a single number.
  using Listed = std::initializer_list<hipify_operands::listed<Element>>;
  HIPIFY_EVERYWHERE constexpr HIP_vector_type(Listed list) noexcept : HIP_vector_type(list, hipify_operands::indices_below<Size>(), 0, 0, 0) {}
  // It has five parameters, so that the one for all the numbers is no rival.
  template <unsigned... Each>
  HIPIFY_EVERYWHERE constexpr HIP_vector_type(Listed list, hipify_operands::indices<Each...>, int, int, int) noexcept
      : HIP_vector_base<Element, Size>{(Each < list.size() ? list.begin()[Each].value : Element())...} {}

  HIPIFY_EVERYWHERE Element& operator[](decltype(sizeof 0) index) { return reinterpret_cast<Element*>(this)[index]; }
  HIPIFY_EVERYWHERE const Element& operator[](decltype(sizeof 0) index) const {
    return reinterpret_cast<const Element*>(this)[index];
  }

 private:
  using Value = hipify_operands::value<Element, Size>;
  using Variable = hipify_operands::variable<Element, Size>;

  HIPIFY_BINARY(+) HIPIFY_BINARY(-) HIPIFY_BINARY(*) HIPIFY_BINARY(/) HIPIFY_BINARY(%)
  HIPIFY_BINARY(&) HIPIFY_BINARY(|) HIPIFY_BINARY(^) HIPIFY_BINARY(<<) HIPIFY_BINARY(>>)
  HIPIFY_UNARY(-) HIPIFY_UNARY(~) HIPIFY_STEP(++) HIPIFY_STEP(--)
  HIPIFY_VECTOR_OPERATOR bool operator==(Value left, Value right) {
    HIPIFY_EACH_ELEMENT if (left.elements[index] != right.elements[index]) return false;
    return true;
  }
  HIPIFY_VECTOR_OPERATOR bool operator!=(Value left, Value right) {
    HIPIFY_EACH_ELEMENT if (left.elements[index] != right.elements[index]) return true;
    return false;
  }
};
#undef HIPIFY_STEP
#undef HIPIFY_UNARY
#undef HIPIFY_BINARY
#undef HIPIFY_EACH_ELEMENT
#undef HIPIFY_VECTOR_OPERATOR

// HIP's textures and surfaces call this, to cut a vector short or fill it up with zeros.
template <class Target, unsigned TargetSize, class Origin, unsigned OriginSize>
HIPIFY_EVERYWHERE inline HIP_vector_type<Target, TargetSize> __hipMapVector(const HIP_vector_type<Origin, OriginSize>& origin) {
  HIP_vector_type<Target, TargetSize> target{};
  for (unsigned index = 0; index < TargetSize && index < OriginSize; ++index) target[index] = static_cast<Target>(origin[index]);
  return target;
}

#define HIPIFY_VECTOR(name, size, parameters, ...)                                    \
  using name##size = HIP_vector_type<hipify_vectors::name##size::value_type, size>;   \
  HIPIFY_EVERYWHERE static inline name##size make_##name##size parameters { return name##size{__VA_ARGS__}; }
#define HIPIFY_VECTORS(name, Element)                                \
  HIPIFY_VECTOR(name, 1, (Element x), x)                             \
  HIPIFY_VECTOR(name, 2, (Element x, Element y), x, y)               \
  HIPIFY_VECTOR(name, 3, (Element x, Element y, Element z), x, y, z) \
  HIPIFY_VECTOR(name, 4, (Element x, Element y, Element z, Element w), x, y, z, w)
HIPIFY_VECTORS(char, signed char)
HIPIFY_VECTORS(uchar, unsigned char)
HIPIFY_VECTORS(short, short)
HIPIFY_VECTORS(ushort, unsigned short)
HIPIFY_VECTORS(int, int)
HIPIFY_VECTORS(uint, unsigned)
HIPIFY_VECTORS(long, long)
HIPIFY_VECTORS(ulong, unsigned long)
HIPIFY_VECTORS(longlong, long long)
HIPIFY_VECTORS(ulonglong, unsigned long long)
HIPIFY_VECTORS(float, float)
HIPIFY_VECTORS(double, double)
#undef HIPIFY_VECTORS
#undef HIPIFY_VECTOR
}
#endif
#endif
