// A macro would reach the project's own uses of a name, so these declare it, as NVIDIA's headers do.
#ifndef HIPIFY_DECLARE_TYPE
#define HIPIFY_DECLARE_TYPE(cuda, hip) typedef hip cuda;
#ifdef __cplusplus
#define HIPIFY_DECLARE_VALUE(cuda, hip) constexpr auto cuda = hip;

#ifdef __HIP__
#define HIPIFY_CALLER template <class... Arguments> __attribute__((host, device))
#else
#define HIPIFY_CALLER template <class... Arguments>
#endif

namespace hipify {
// A 0 or NULL that is passed on is no longer a null pointer.
template <class Integer> struct number_or_null {
  Integer value;
  constexpr operator Integer() const { return value; }
  template <class Target> constexpr operator Target*() const { return nullptr; }
};
template <class Other> constexpr Other& or_null(Other& other) { return other; }
constexpr number_or_null<int> or_null(int& value) { return {value}; }
constexpr number_or_null<long> or_null(long& value) { return {value}; }
}  // namespace hipify

#define HIPIFY_RETURNS(...) ->decltype(__VA_ARGS__) { return __VA_ARGS__; }
#define HIPIFY_FORWARD(cuda, hip, Parameter)                                                                      \
  HIPIFY_CALLER auto hipify_call_##cuda(int, Arguments&... given) HIPIFY_RETURNS(hip(given...))                   \
  HIPIFY_CALLER auto hipify_call_##cuda(long, Arguments&... given) HIPIFY_RETURNS(hip(hipify::or_null(given)...)) \
  HIPIFY_CALLER auto cuda(Parameter... given) HIPIFY_RETURNS(hipify_call_##cuda(0, given...))
// No reference binds to a bit-field, and a symbol must not be copied.
#define HIPIFY_DECLARE_FUNCTION(cuda, hip) HIPIFY_FORWARD(cuda, hip, Arguments)
#define HIPIFY_DECLARE_SYMBOL_FUNCTION(cuda, hip) HIPIFY_FORWARD(cuda, hip, Arguments&&)
#else
#define HIPIFY_DECLARE_VALUE(cuda, hip) enum { cuda = hip };
#define HIPIFY_DECLARE_FUNCTION(cuda, hip) static __typeof__(hip)* const cuda __attribute__((unused)) = hip;
#define HIPIFY_DECLARE_SYMBOL_FUNCTION HIPIFY_DECLARE_FUNCTION
#endif
#endif
