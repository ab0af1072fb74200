// HIP would read the second number as waves for each execution unit.
#define HIPIFY_LAUNCH_BOUNDS(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
