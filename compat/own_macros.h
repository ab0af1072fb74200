// Keeps the macros that HIP's runtime header defines for its own use from the project, which has names like them.
#if HIPIFY_AMD_KERNELS
#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_H
#warning "include hipify_compat.h before ROCm's headers, or their macros take the place of the project's names"
#endif
#define HIPIFY_LEAKED_MACROS(each)                                                                                \
  each(DECLOP_MAKE_FOUR_COMPONENT) each(DECLOP_MAKE_ONE_COMPONENT) each(DECLOP_MAKE_THREE_COMPONENT)              \
  each(DECLOP_MAKE_TWO_COMPONENT) each(GENERIC_GRID_LAUNCH) each(GETREG_IMMED) each(HW_ID)                        \
  each(HW_ID_CU_ID_OFFSET) each(HW_ID_CU_ID_SIZE) each(HW_ID_SE_ID_OFFSET) each(HW_ID_SE_ID_SIZE) each(MASK1)     \
  each(MASK2) each(TEXTURE_OBJECT_PARAMETERS_INIT) each(TEXTURE_PARAMETERS_INIT) each(USE_PEER_NON_UNIFIED)

// The command line may have defined one.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmacro-redefined"
HIPIFY_LEAKED_MACROS(HIPIFY_SAVE)
#include <hip/hip_runtime.h>
HIPIFY_LEAKED_MACROS(HIPIFY_RESTORE)
#pragma clang diagnostic pop

#undef HIPIFY_LEAKED_MACROS
#endif
