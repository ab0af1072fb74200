// NVTX 3 needs no library: its calls do nothing until a profiler loads one. So it is here, with rocTX's.
#if HIPIFY_AMD
#include <roctracer/roctx.h>

#pragma weak roctxMarkA
#pragma weak roctxRangePop
#pragma weak roctxRangePushA
#pragma weak roctxRangeStartA
#pragma weak roctxRangeStop
static inline void hipify_roctx_mark(const char* text) { if (roctxMarkA) roctxMarkA(text); }
static inline int hipify_roctx_pop(void) { return roctxRangePop ? roctxRangePop() : -1; }
static inline int hipify_roctx_push(const char* text) { return roctxRangePushA ? roctxRangePushA(text) : -1; }
static inline roctx_range_id_t hipify_roctx_start(const char* text) { return roctxRangeStartA ? roctxRangeStartA(text) : 0; }
static inline void hipify_roctx_stop(roctx_range_id_t range) { if (roctxRangeStop) roctxRangeStop(range); }
#define roctxMarkA hipify_roctx_mark
#define roctxRangePop hipify_roctx_pop
#define roctxRangePushA hipify_roctx_push
#define roctxRangeStartA hipify_roctx_start
#define roctxRangeStop hipify_roctx_stop
#endif
