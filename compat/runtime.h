// Constants of the runtime that HIP takes only as numbers: a share of shared memory, in percent.
enum { HIPIFY_CARVEOUT_DEFAULT = -1, HIPIFY_CARVEOUT_MAX_L1 = 0, HIPIFY_CARVEOUT_MAX_SHARED = 100 };
