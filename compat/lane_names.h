// Outside AMD's kernels, our names for the lanes stand for those they replace. These are then CUDA's, or the project's own for the CPU.
#if HIPIFY_AMD_KERNELS
#define HIPIFY_KERNEL_WARP_SIZE HIPIFY_WARP_SIZE
#else
#define HIPIFY_KERNEL_WARP_SIZE warpSize
#define hipify_activemask __activemask
#define hipify_all __all
#define hipify_all_sync __all_sync
#define hipify_any __any
#define hipify_any_sync __any_sync
#define hipify_ballot __ballot
#define hipify_ballot_sync __ballot_sync
#define hipify_coalesced_threads coalesced_threads
#define hipify_lane_id cub::LaneId
#define hipify_lanemask_ge cub::LaneMaskGe
#define hipify_lanemask_gt cub::LaneMaskGt
#define hipify_lanemask_le cub::LaneMaskLe
#define hipify_lanemask_lt cub::LaneMaskLt
#define hipify_match_all_sync __match_all_sync
#define hipify_match_any_sync __match_any_sync
#define hipify_reduce_add_sync __reduce_add_sync
#define hipify_reduce_and_sync __reduce_and_sync
#define hipify_reduce_max_sync __reduce_max_sync
#define hipify_reduce_min_sync __reduce_min_sync
#define hipify_reduce_or_sync __reduce_or_sync
#define hipify_reduce_xor_sync __reduce_xor_sync
#define hipify_shfl __shfl
#define hipify_shfl_down __shfl_down
#define hipify_shfl_down_sync __shfl_down_sync
#define hipify_shfl_sync __shfl_sync
#define hipify_shfl_up __shfl_up
#define hipify_shfl_up_sync __shfl_up_sync
#define hipify_shfl_xor __shfl_xor
#define hipify_shfl_xor_sync __shfl_xor_sync
#define hipify_shuffle_down cub::ShuffleDown
#define hipify_shuffle_up cub::ShuffleUp
#define hipify_syncwarp __syncwarp
#define hipify_torch_ballot WARP_BALLOT
#define hipify_torch_shfl WARP_SHFL
#define hipify_torch_shfl_down WARP_SHFL_DOWN
#define hipify_torch_shfl_up WARP_SHFL_UP
#define hipify_torch_shfl_xor WARP_SHFL_XOR
#define hipify_uni_sync __uni_sync
#define hipify_warp_all cub::WARP_ALL
#define hipify_warp_any cub::WARP_ANY
#define hipify_warp_ballot cub::WARP_BALLOT
#define hipify_warp_id cub::WarpId
#endif
