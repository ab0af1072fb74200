// The common part of libcu++'s `cuda::std`. What is constexpr in the standard library is callable in a kernel too,
// and is taken from there. On NVIDIA, and where ROCm's port libhipcxx is installed, the real one is used.
#ifdef __cplusplus
#if HIPIFY_HAS_LIBCUDACXX
#if __has_include(<cuda/functional>)
#include <cuda/functional>
#endif
#include <cuda/std/array>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>

#if __cplusplus >= 201402L
#define HIPIFY_CONSTEXPR HIPIFY_EVERYWHERE constexpr
#define HIPIFY_SINCE_14(name) using ::std::name;
#else
#define HIPIFY_CONSTEXPR HIPIFY_EVERYWHERE inline
#define HIPIFY_SINCE_14(name)
#endif
#if __cplusplus >= 201703L
#define HIPIFY_SINCE_17(name) using ::std::name;
#else
#define HIPIFY_SINCE_17(name)
#endif
#define HIPIFY_SAME(name) using ::std::name;
#define HIPIFY_VALUE_TRAIT(name) using ::std::name; HIPIFY_SINCE_17(name##_v)
#define HIPIFY_TYPE_TRAIT(name) using ::std::name; HIPIFY_SINCE_14(name##_t)

namespace cuda {
namespace std {
HIPIFY_VALUE_TRAIT(alignment_of) HIPIFY_VALUE_TRAIT(extent) HIPIFY_VALUE_TRAIT(has_virtual_destructor)
HIPIFY_VALUE_TRAIT(is_abstract) HIPIFY_VALUE_TRAIT(is_arithmetic) HIPIFY_VALUE_TRAIT(is_array)
HIPIFY_VALUE_TRAIT(is_assignable) HIPIFY_VALUE_TRAIT(is_base_of) HIPIFY_VALUE_TRAIT(is_class)
HIPIFY_VALUE_TRAIT(is_compound) HIPIFY_VALUE_TRAIT(is_const) HIPIFY_VALUE_TRAIT(is_constructible)
HIPIFY_VALUE_TRAIT(is_convertible) HIPIFY_VALUE_TRAIT(is_copy_assignable) HIPIFY_VALUE_TRAIT(is_copy_constructible)
HIPIFY_VALUE_TRAIT(is_default_constructible) HIPIFY_VALUE_TRAIT(is_destructible) HIPIFY_VALUE_TRAIT(is_empty)
HIPIFY_VALUE_TRAIT(is_enum) HIPIFY_VALUE_TRAIT(is_floating_point) HIPIFY_VALUE_TRAIT(is_function)
HIPIFY_VALUE_TRAIT(is_fundamental) HIPIFY_VALUE_TRAIT(is_integral) HIPIFY_VALUE_TRAIT(is_lvalue_reference)
HIPIFY_VALUE_TRAIT(is_member_function_pointer) HIPIFY_VALUE_TRAIT(is_member_object_pointer)
HIPIFY_VALUE_TRAIT(is_member_pointer) HIPIFY_VALUE_TRAIT(is_move_assignable) HIPIFY_VALUE_TRAIT(is_move_constructible)
HIPIFY_VALUE_TRAIT(is_nothrow_assignable) HIPIFY_VALUE_TRAIT(is_nothrow_constructible)
HIPIFY_VALUE_TRAIT(is_nothrow_copy_assignable) HIPIFY_VALUE_TRAIT(is_nothrow_copy_constructible)
HIPIFY_VALUE_TRAIT(is_nothrow_default_constructible) HIPIFY_VALUE_TRAIT(is_nothrow_destructible)
HIPIFY_VALUE_TRAIT(is_nothrow_move_assignable) HIPIFY_VALUE_TRAIT(is_nothrow_move_constructible)
HIPIFY_VALUE_TRAIT(is_object) HIPIFY_VALUE_TRAIT(is_pointer) HIPIFY_VALUE_TRAIT(is_polymorphic)
HIPIFY_VALUE_TRAIT(is_reference) HIPIFY_VALUE_TRAIT(is_rvalue_reference) HIPIFY_VALUE_TRAIT(is_same)
HIPIFY_VALUE_TRAIT(is_scalar) HIPIFY_VALUE_TRAIT(is_signed) HIPIFY_VALUE_TRAIT(is_standard_layout)
HIPIFY_VALUE_TRAIT(is_trivial) HIPIFY_VALUE_TRAIT(is_trivially_assignable)
HIPIFY_VALUE_TRAIT(is_trivially_constructible) HIPIFY_VALUE_TRAIT(is_trivially_copy_assignable)
HIPIFY_VALUE_TRAIT(is_trivially_copy_constructible) HIPIFY_VALUE_TRAIT(is_trivially_copyable)
HIPIFY_VALUE_TRAIT(is_trivially_default_constructible) HIPIFY_VALUE_TRAIT(is_trivially_destructible)
HIPIFY_VALUE_TRAIT(is_trivially_move_assignable) HIPIFY_VALUE_TRAIT(is_trivially_move_constructible)
HIPIFY_VALUE_TRAIT(is_union) HIPIFY_VALUE_TRAIT(is_unsigned) HIPIFY_VALUE_TRAIT(is_void)
HIPIFY_VALUE_TRAIT(is_volatile) HIPIFY_VALUE_TRAIT(rank) HIPIFY_VALUE_TRAIT(tuple_size)
HIPIFY_TYPE_TRAIT(add_const) HIPIFY_TYPE_TRAIT(add_cv) HIPIFY_TYPE_TRAIT(add_lvalue_reference)
HIPIFY_TYPE_TRAIT(add_pointer) HIPIFY_TYPE_TRAIT(add_rvalue_reference) HIPIFY_TYPE_TRAIT(add_volatile)
HIPIFY_TYPE_TRAIT(aligned_storage) HIPIFY_TYPE_TRAIT(common_type) HIPIFY_TYPE_TRAIT(conditional)
HIPIFY_TYPE_TRAIT(decay) HIPIFY_TYPE_TRAIT(enable_if) HIPIFY_TYPE_TRAIT(make_signed) HIPIFY_TYPE_TRAIT(make_unsigned)
HIPIFY_TYPE_TRAIT(remove_all_extents) HIPIFY_TYPE_TRAIT(remove_const) HIPIFY_TYPE_TRAIT(remove_cv)
HIPIFY_TYPE_TRAIT(remove_extent) HIPIFY_TYPE_TRAIT(remove_pointer) HIPIFY_TYPE_TRAIT(remove_reference)
HIPIFY_TYPE_TRAIT(remove_volatile) HIPIFY_TYPE_TRAIT(tuple_element) HIPIFY_TYPE_TRAIT(underlying_type)
HIPIFY_SAME(bit_and) HIPIFY_SAME(bit_or) HIPIFY_SAME(bit_xor) HIPIFY_SAME(declval) HIPIFY_SAME(divides)
HIPIFY_SAME(equal_to) HIPIFY_SAME(false_type) HIPIFY_SAME(forward) HIPIFY_SAME(get) HIPIFY_SAME(greater)
HIPIFY_SAME(greater_equal) HIPIFY_SAME(ignore) HIPIFY_SAME(initializer_list) HIPIFY_SAME(int16_t) HIPIFY_SAME(int32_t)
HIPIFY_SAME(int64_t) HIPIFY_SAME(int8_t) HIPIFY_SAME(integral_constant) HIPIFY_SAME(intmax_t) HIPIFY_SAME(intptr_t)
HIPIFY_SAME(less) HIPIFY_SAME(less_equal) HIPIFY_SAME(logical_and) HIPIFY_SAME(logical_not) HIPIFY_SAME(logical_or)
HIPIFY_SAME(max) HIPIFY_SAME(max_align_t) HIPIFY_SAME(min) HIPIFY_SAME(minus) HIPIFY_SAME(modulus) HIPIFY_SAME(move)
HIPIFY_SAME(multiplies) HIPIFY_SAME(negate) HIPIFY_SAME(not_equal_to) HIPIFY_SAME(nullptr_t) HIPIFY_SAME(plus)
HIPIFY_SAME(ptrdiff_t) HIPIFY_SAME(size_t) HIPIFY_SAME(true_type) HIPIFY_SAME(uint16_t) HIPIFY_SAME(uint32_t)
HIPIFY_SAME(uint64_t) HIPIFY_SAME(uint8_t) HIPIFY_SAME(uintmax_t) HIPIFY_SAME(uintptr_t)
HIPIFY_SINCE_14(bit_not) HIPIFY_SINCE_14(index_sequence) HIPIFY_SINCE_14(index_sequence_for)
HIPIFY_SINCE_14(integer_sequence) HIPIFY_SINCE_14(is_final) HIPIFY_SINCE_14(is_null_pointer)
HIPIFY_SINCE_14(make_index_sequence) HIPIFY_SINCE_14(make_integer_sequence)
HIPIFY_SINCE_17(apply) HIPIFY_SINCE_17(as_const) HIPIFY_SINCE_17(bool_constant) HIPIFY_SINCE_17(byte)
HIPIFY_SINCE_17(clamp) HIPIFY_SINCE_17(conjunction) HIPIFY_SINCE_17(conjunction_v) HIPIFY_SINCE_17(disjunction)
HIPIFY_SINCE_17(disjunction_v) HIPIFY_SINCE_17(invoke_result) HIPIFY_SINCE_17(invoke_result_t)
HIPIFY_SINCE_17(is_aggregate) HIPIFY_SINCE_17(is_aggregate_v) HIPIFY_SINCE_17(is_final_v)
HIPIFY_SINCE_17(is_invocable) HIPIFY_SINCE_17(is_invocable_r) HIPIFY_SINCE_17(is_invocable_r_v)
HIPIFY_SINCE_17(is_invocable_v) HIPIFY_SINCE_17(is_null_pointer_v) HIPIFY_SINCE_17(make_from_tuple)
HIPIFY_SINCE_17(negation) HIPIFY_SINCE_17(negation_v) HIPIFY_SINCE_17(void_t)

template <class Type> struct type_identity { using type = Type; };
template <class Type> using type_identity_t = typename type_identity<Type>::type;
template <class Type> struct remove_cvref : remove_cv<typename remove_reference<Type>::type> {};
template <class Type> using remove_cvref_t = typename remove_cvref<Type>::type;

struct identity {
  template <class Value, typename enable_if<!is_scalar<Value>::value, int>::type = 0>
  HIPIFY_EVERYWHERE constexpr Value&& operator()(Value&& value) const { return static_cast<Value&&>(value); }
  // rocThrust keeps the result of a temporary, and knows to copy it only for its own identity.
  template <class Value, class = typename enable_if<is_scalar<Value>::value>::type>
  HIPIFY_EVERYWHERE constexpr Value operator()(Value&& value) const { return value; }
};

template <class Number> class numeric_limits : public ::std::numeric_limits<Number> {};
template <class Number> class numeric_limits<const Number> : public numeric_limits<Number> {};

// Before C++20 the standard library can't swap in a kernel, nor assign to a pair or a tuple.
template <class Value, class Other = Value>
HIPIFY_CONSTEXPR Value exchange(Value& target, Other&& value) {
  Value before = static_cast<Value&&>(target);
  target = static_cast<Other&&>(value);
  return before;
}
// A class of the standard library's has its own `swap`, which its namespace supplies.
template <class Value, class Other, class = typename enable_if<is_same<Value, Other>::value>::type>
HIPIFY_CONSTEXPR void swap(Value& left, Other& right) { right = ::cuda::std::exchange(left, static_cast<Value&&>(right)); }
template <class Value, size_t Count>
HIPIFY_CONSTEXPR void swap(Value (&left)[Count], Value (&right)[Count]) {
  for (size_t index = 0; index < Count; ++index) ::cuda::std::swap(left[index], right[index]);
}

template <size_t Index, class Target, class Origin>
HIPIFY_CONSTEXPR typename enable_if<Index == 0>::type hipify_assign(Target&, Origin&&) {}
template <size_t Index, class Target, class Origin>
HIPIFY_CONSTEXPR typename enable_if<Index != 0>::type hipify_assign(Target& target, Origin&& origin) {
  ::cuda::std::hipify_assign<Index - 1>(target, static_cast<Origin&&>(origin));
  ::std::get<Index - 1>(target) = ::std::get<Index - 1>(static_cast<Origin&&>(origin));
}

// An inherited constructor would be the host's alone.
#define HIPIFY_ASSIGNABLE(name, count, ...)                                                                          \
  using hipify_standard = ::std::name<__VA_ARGS__>;                                                                  \
  name() = default;                                                                                                  \
  name(const name&) = default;                                                                                       \
  name(name&&) = default;                                                                                            \
  template <class... Given, class = typename enable_if<is_constructible<hipify_standard, Given...>::value>::type>    \
  HIPIFY_EVERYWHERE constexpr name(Given&&... given) : hipify_standard(static_cast<Given&&>(given)...) {}            \
  HIPIFY_CONSTEXPR name& operator=(const name& other) { return ::cuda::std::hipify_assign<count>(*this, other), *this; } \
  template <class Other, class = typename enable_if<tuple_size<remove_cvref_t<Other>>::value == count>::type>        \
  HIPIFY_CONSTEXPR name& operator=(Other&& other) {                                                                  \
    return ::cuda::std::hipify_assign<count>(*this, static_cast<Other&&>(other)), *this;                             \
  }                                                                                                                  \
  HIPIFY_CONSTEXPR void swap(name& other) { ::cuda::std::swap(*this, other); }
template <class First, class Second>
struct pair : ::std::pair<First, Second> {
  HIPIFY_ASSIGNABLE(pair, 2, First, Second)
  template <int = 0> HIPIFY_EVERYWHERE constexpr pair(const First& one, const Second& two) : hipify_standard(one, two) {}
};
template <class... Elements>
struct tuple : ::std::tuple<Elements...> {
  HIPIFY_ASSIGNABLE(tuple, sizeof...(Elements), Elements...)
  template <int = 0> HIPIFY_EVERYWHERE constexpr tuple(const Elements&... given) : hipify_standard(given...) {}
};
#undef HIPIFY_ASSIGNABLE

template <class First, class Second>
HIPIFY_CONSTEXPR pair<typename decay<First>::type, typename decay<Second>::type> make_pair(First&& first, Second&& second) {
  return {static_cast<First&&>(first), static_cast<Second&&>(second)};
}
#define HIPIFY_TUPLE_OF(name, Parameter, ...)                                                        \
  template <class... Elements>                                                                       \
  HIPIFY_CONSTEXPR tuple<__VA_ARGS__...> name(Parameter... elements) {                               \
    return tuple<__VA_ARGS__...>(static_cast<Parameter>(elements)...);                               \
  }
HIPIFY_TUPLE_OF(make_tuple, Elements&&, typename decay<Elements>::type)
HIPIFY_TUPLE_OF(forward_as_tuple, Elements&&, Elements&&)
HIPIFY_TUPLE_OF(tie, Elements&, Elements&)
#undef HIPIFY_TUPLE_OF

// The standard library joins only its own types.
template <class... Elements>
HIPIFY_CONSTEXPR const ::std::tuple<Elements...>& hipify_base(const ::std::tuple<Elements...>& given) { return given; }
template <class First, class Second>
HIPIFY_CONSTEXPR const ::std::pair<First, Second>& hipify_base(const ::std::pair<First, Second>& given) { return given; }
template <class... Elements>
HIPIFY_CONSTEXPR tuple<Elements...> hipify_adopt(const ::std::tuple<Elements...>& given) { return given; }
template <class... Tuples>
HIPIFY_CONSTEXPR auto tuple_cat(const Tuples&... tuples) -> decltype(hipify_adopt(::std::tuple_cat(hipify_base(tuples)...))) {
  return hipify_adopt(::std::tuple_cat(hipify_base(tuples)...));
}

template <class Element, size_t Count>
struct array {
  using value_type = Element;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = Element&;
  using const_reference = const Element&;
  using pointer = Element*;
  using const_pointer = const Element*;
  using iterator = Element*;
  using const_iterator = const Element*;

  Element hipify_elements[Count ? Count : 1];

#define HIPIFY_ACCESS(Result, head, expression)            \
  HIPIFY_CONSTEXPR Result head { return expression; }      \
  HIPIFY_EVERYWHERE constexpr const Result head const { return expression; }
  HIPIFY_ACCESS(Element&, operator[](size_t index), hipify_elements[index])
  HIPIFY_ACCESS(Element&, at(size_t index), (index < Count ? void() : __builtin_trap(), hipify_elements[index]))
  HIPIFY_ACCESS(Element&, front(), hipify_elements[0])
  HIPIFY_ACCESS(Element&, back(), hipify_elements[Count - 1])
  HIPIFY_ACCESS(Element*, data(), hipify_elements)
  HIPIFY_ACCESS(Element*, begin(), hipify_elements)
  HIPIFY_ACCESS(Element*, end(), hipify_elements + Count)
#undef HIPIFY_ACCESS
#define HIPIFY_REVERSED(head, Element, from) \
  HIPIFY_CONSTEXPR auto head -> ::std::reverse_iterator<Element*> { return ::std::reverse_iterator<Element*>(from()); }
  HIPIFY_REVERSED(rbegin(), Element, end)
  HIPIFY_REVERSED(rend(), Element, begin)
  HIPIFY_REVERSED(rbegin() const, const Element, end)
  HIPIFY_REVERSED(rend() const, const Element, begin)
#undef HIPIFY_REVERSED
  HIPIFY_EVERYWHERE constexpr const Element* cbegin() const { return begin(); }
  HIPIFY_EVERYWHERE constexpr const Element* cend() const { return end(); }
  HIPIFY_EVERYWHERE constexpr size_t size() const { return Count; }
  HIPIFY_EVERYWHERE constexpr size_t max_size() const { return Count; }
  HIPIFY_EVERYWHERE constexpr bool empty() const { return Count == 0; }
  HIPIFY_CONSTEXPR void fill(const Element& value) { for (Element& each : *this) each = value; }
  HIPIFY_CONSTEXPR void swap(array& other) { ::cuda::std::swap(hipify_elements, other.hipify_elements); }

  friend HIPIFY_CONSTEXPR bool operator==(const array& left, const array& right) {
    for (size_t index = 0; index != Count; ++index) if (!(left[index] == right[index])) return false;
    return true;
  }
  friend HIPIFY_CONSTEXPR bool operator<(const array& left, const array& right) {
    for (size_t index = 0; index != Count; ++index) if (left[index] < right[index] || right[index] < left[index]) return left[index] < right[index];
    return false;
  }
  friend HIPIFY_CONSTEXPR bool operator!=(const array& left, const array& right) { return !(left == right); }
  friend HIPIFY_CONSTEXPR bool operator>(const array& left, const array& right) { return right < left; }
  friend HIPIFY_CONSTEXPR bool operator<=(const array& left, const array& right) { return !(right < left); }
  friend HIPIFY_CONSTEXPR bool operator>=(const array& left, const array& right) { return !(left < right); }
};
template <size_t Index, class Element, size_t Count>
HIPIFY_CONSTEXPR Element& get(array<Element, Count>& all) { return all[Index]; }
template <size_t Index, class Element, size_t Count>
HIPIFY_CONSTEXPR const Element& get(const array<Element, Count>& all) { return all[Index]; }
template <size_t Index, class Element, size_t Count>
HIPIFY_CONSTEXPR Element&& get(array<Element, Count>&& all) { return static_cast<Element&&>(all[Index]); }

#if __cplusplus >= 201703L
// From LLVM 22 on, a guide serves both sides by itself.
#if defined(__clang_major__) && __clang_major__ >= 22
#define HIPIFY_GUIDE
#else
#define HIPIFY_GUIDE HIPIFY_EVERYWHERE
#endif
template <class First, class Second> HIPIFY_GUIDE pair(First, Second) -> pair<First, Second>;
template <class... Elements> HIPIFY_GUIDE tuple(Elements...) -> tuple<Elements...>;
template <class First, class... Rest> HIPIFY_GUIDE array(First, Rest...) -> array<First, 1 + sizeof...(Rest)>;
#undef HIPIFY_GUIDE
#endif
}  // namespace std

// clang sees a device lambda's result from host code, so nothing needs proclaiming.
template <class Result, class Function>
HIPIFY_EVERYWHERE constexpr typename std::decay<Function>::type proclaim_return_type(Function&& function) {
  return static_cast<Function&&>(function);
}
}  // namespace cuda

namespace std {
template <class First, class Second> struct tuple_size<cuda::std::pair<First, Second>> : integral_constant<size_t, 2> {};
template <class... Elements> struct tuple_size<cuda::std::tuple<Elements...>> : integral_constant<size_t, sizeof...(Elements)> {};
template <class Element, size_t Count> struct tuple_size<cuda::std::array<Element, Count>> : integral_constant<size_t, Count> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, cuda::std::pair<First, Second>> : tuple_element<Index, pair<First, Second>> {};
template <size_t Index, class... Elements>
struct tuple_element<Index, cuda::std::tuple<Elements...>> : tuple_element<Index, tuple<Elements...>> {};
template <size_t Index, class Element, size_t Count>
struct tuple_element<Index, cuda::std::array<Element, Count>> { using type = Element; };
}  // namespace std

#undef HIPIFY_TYPE_TRAIT
#undef HIPIFY_VALUE_TRAIT
#undef HIPIFY_SAME
#undef HIPIFY_SINCE_17
#undef HIPIFY_SINCE_14
#undef HIPIFY_CONSTEXPR
#endif

// Older releases of libhipcxx lack these too.
#if !HIPIFY_HAS_LIBCUDACXX || HIPIFY_AMD && !__has_include(<cuda/functional>)
namespace cuda {
#define HIPIFY_CHOICE(name, expression)                                                                              \
  template <class Value = void> struct name {                                                                        \
    HIPIFY_EVERYWHERE constexpr Value operator()(const Value& left, const Value& right) const { return expression; } \
  };                                                                                                                 \
  template <> struct name<void> {                                                                                    \
    template <class Left, class Right>                                                                               \
    HIPIFY_EVERYWHERE constexpr typename std::common_type<Left, Right>::type operator()(const Left& left, const Right& right) const { \
      return expression;                                                                                             \
    }                                                                                                                \
  };
HIPIFY_CHOICE(maximum, left < right ? right : left)
HIPIFY_CHOICE(minimum, left < right ? left : right)
#undef HIPIFY_CHOICE
}  // namespace cuda
#endif

// libcu++ has these since version 2.8.
#if !HIPIFY_HAS_LIBCUDACXX || HIPIFY_AMD && defined(_LIBCUDACXX_CUDA_API_VERSION) && _LIBCUDACXX_CUDA_API_VERSION < 2008000
template <> class cuda::std::numeric_limits<__half> : public hipify_small_limits<__half, 10, 4> {};
template <> class cuda::std::numeric_limits<__hip_bfloat16> : public hipify_small_limits<__hip_bfloat16, 7, 38> {};
template <> class cuda::std::numeric_limits<hipify_fp8_e4m3> : public hipify_fp8_limits<hipify_fp8_e4m3, true> {};
template <> class cuda::std::numeric_limits<hipify_fp8_e5m2> : public hipify_fp8_limits<hipify_fp8_e5m2, false> {};
#endif
#endif
