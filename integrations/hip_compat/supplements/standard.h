// HIP declares these for kernels only outside std.
#ifdef __HIP__
namespace std {
using ::clock;
using ::printf;
}  // namespace std
#endif
