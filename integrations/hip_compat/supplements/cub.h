// CUB's namespace, with the functions that keep its warps at 32 lanes.
#if defined(HIPIFY_SEES_CUB) && defined(__cplusplus)
namespace hipcub {
#if defined(HIPIFY_HAS_WARP) && defined(__HIP__)
using ::hipify_lane_id;
using ::hipify_lanemask_ge;
using ::hipify_lanemask_gt;
using ::hipify_lanemask_le;
using ::hipify_lanemask_lt;
using ::hipify_shuffle_down;
using ::hipify_shuffle_up;
using ::hipify_warp_all;
using ::hipify_warp_any;
using ::hipify_warp_ballot;
using ::hipify_warp_id;
#endif
#if defined(HIPIFY_HAS_CUB) && defined(__HIP__)
using ::hipify_load_warp_striped;
using ::hipify_store_warp_striped;
#endif
}  // namespace hipcub
namespace cub = hipcub;
#endif
