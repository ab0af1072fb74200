// What PyTorch's types have only under nvcc.
#if HIPIFY_AMD_KERNELS
namespace c10 {
struct Half;
}
// The type is complete only where this is called.
template <class Half = c10::Half>
__device__ inline Half __ldg(const c10::Half* address) { return *static_cast<const Half*>(address); }
#endif
