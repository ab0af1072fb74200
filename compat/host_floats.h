// The routines that clang calls on the host for a half or a bf16. A program that g++ links gets them from libgcc,
// which has those for half from GCC 12 on and those for bf16 from GCC 13 on. They round to nearest, with ties to even.
#if HIPIFY_AMD && defined(__cplusplus) && defined(__clang__) && defined(__x86_64__) && defined(__ELF__) && !defined(__HIP_DEVICE_COMPILE__)
extern "C++" {
namespace hipify {
// A number travels in the low bits of an SSE register. With its own type, moving it might call the routine itself.
typedef unsigned long long sse_register __attribute__((vector_size(16)));

// Takes the bits of a number in one of IEEE 754's layouts, and gives those in another.
template <int ExponentBits, int FractionBits, int NewExponentBits, int NewFractionBits>
inline unsigned long long reformat(unsigned long long bits) {
  const int top_field = (1 << ExponentBits) - 1, new_top_field = (1 << NewExponentBits) - 1;
  const unsigned long long one = 1ull << FractionBits, fraction = bits & (one - 1), half = 1ull << 63;
  const unsigned long long sign = (bits >> (ExponentBits + FractionBits) & 1) << (NewExponentBits + NewFractionBits);
  const unsigned long long infinity = sign | static_cast<unsigned long long>(new_top_field) << NewFractionBits;
  const int field = static_cast<int>(bits >> FractionBits) & top_field;
  // A NaN becomes quiet, and keeps the top of its payload.
  if (field == top_field) return fraction ? infinity | (half | fraction << (64 - FractionBits)) >> (64 - NewFractionBits) : infinity;
  if (field == 0 && fraction == 0) return sign;
  const int zeros = __builtin_clzll(field ? fraction | one : fraction);
  const unsigned long long digits = (field ? fraction | one : fraction) << zeros;
  const int exponent = (field ? field : 1) - top_field / 2 + (63 - zeros - FractionBits) + new_top_field / 2;
  if (exponent >= new_top_field) return infinity;
  const int new_field = exponent > 1 ? exponent : 1, dropped = 63 - NewFractionBits + new_field - exponent;
  if (dropped >= 64) return sign | (dropped == 64 && digits > half);
  const unsigned long long kept = digits >> dropped, rest = digits << (64 - dropped);
  // The leading digit adds one to the exponent's field, and so does a carry out of the fraction.
  return sign | ((static_cast<unsigned long long>(new_field - 1) << NewFractionBits) + kept + (rest > half - (kept & 1)));
}
}  // namespace hipify
}

// The linker keeps one copy in each program or shared library, exports none, and lets a library's own take its place.
#define HIPIFY_ROUTINE(name, ...)                                                                                     \
  extern "C" inline __attribute__((used, visibility("hidden"))) hipify::sse_register name(hipify::sse_register number) { \
    return hipify::sse_register{hipify::reformat<__VA_ARGS__>(number[0]), 0};                                         \
  }
HIPIFY_ROUTINE(__truncsfbf2, 8, 23, 8, 7)
HIPIFY_ROUTINE(__truncdfbf2, 11, 52, 8, 7)
HIPIFY_ROUTINE(__truncsfhf2, 8, 23, 5, 10)
HIPIFY_ROUTINE(__truncdfhf2, 11, 52, 5, 10)
HIPIFY_ROUTINE(__extendhfsf2, 5, 10, 8, 23)
#undef HIPIFY_ROUTINE
#endif
