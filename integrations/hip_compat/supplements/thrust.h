// Thrust's names for the GPU's system.
#if defined(THRUST_NAMESPACE_BEGIN) && defined(__HIP__)
THRUST_NAMESPACE_BEGIN
namespace hip {}
namespace hip_rocprim {}
namespace cuda = hip;
namespace cuda_cub = hip_rocprim;
namespace system {
namespace hip {}
namespace cuda = hip;
}  // namespace system
THRUST_NAMESPACE_END
#endif
