// hipRAND's header for kernels has a global namespace `detail`, which is ambiguous after `using namespace cv;`.
#if HIPIFY_AMD && defined(__cplusplus)
#include <hip/hip_runtime.h>
#include <hiprand/hiprand.h>
#include <rocrand/rocrand_kernel.h>
#include <type_traits>
#define detail hipify_rand_detail
#include <hiprand/hiprand_kernel.h>
#undef detail
#endif
