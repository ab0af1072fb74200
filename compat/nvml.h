// NVML's common queries, answered by ROCm SMI. A device is its index there.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// ROCm SMI's own header needs libdrm's, so its few functions and numbers are declared here, as ROCm 6 and 7 have them.
typedef struct { char has_deep_sleep; uint32_t count, current; uint64_t hertz[33]; } hipify_smi_steps;
enum { HIPIFY_SMI_DRIVER = 0, HIPIFY_SMI_VRAM = 0, HIPIFY_SMI_NOW = 0 };
enum { HIPIFY_SMI_EDGE = 0, HIPIFY_SMI_JUNCTION = 1 };
enum { HIPIFY_SMI_SYSTEM_CLOCK = 0, HIPIFY_SMI_MEMORY_CLOCK = 4 };
#define HIPIFY_SMI(name, ...) extern int hipify_rsmi_##name(__VA_ARGS__) __asm__("rsmi_" #name);
HIPIFY_SMI(init, uint64_t)
HIPIFY_SMI(shut_down, void)
HIPIFY_SMI(version_str_get, int, char*, uint32_t)
HIPIFY_SMI(num_monitor_devices, uint32_t*)
HIPIFY_SMI(dev_busy_percent_get, uint32_t, uint32_t*)
HIPIFY_SMI(dev_fan_speed_get, uint32_t, uint32_t, int64_t*)
HIPIFY_SMI(dev_fan_speed_max_get, uint32_t, uint32_t, uint64_t*)
HIPIFY_SMI(dev_gpu_clk_freq_get, uint32_t, int, hipify_smi_steps*)
HIPIFY_SMI(dev_memory_busy_percent_get, uint32_t, uint32_t*)
HIPIFY_SMI(dev_memory_total_get, uint32_t, int, uint64_t*)
HIPIFY_SMI(dev_memory_usage_get, uint32_t, int, uint64_t*)
HIPIFY_SMI(dev_name_get, uint32_t, char*, size_t)
HIPIFY_SMI(dev_pci_id_get, uint32_t, uint64_t*)
HIPIFY_SMI(dev_power_cap_get, uint32_t, uint32_t, uint64_t*)
HIPIFY_SMI(dev_power_get, uint32_t, uint64_t*, int*)
HIPIFY_SMI(dev_temp_metric_get, uint32_t, uint32_t, int, int64_t*)
#undef HIPIFY_SMI

typedef enum {
  NVML_SUCCESS = 0, NVML_ERROR_UNINITIALIZED = 1, NVML_ERROR_INVALID_ARGUMENT = 2, NVML_ERROR_NOT_SUPPORTED = 3,
  NVML_ERROR_NO_PERMISSION = 4, NVML_ERROR_NOT_FOUND = 6, NVML_ERROR_INSUFFICIENT_SIZE = 7, NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef struct hipify_smi_device* nvmlDevice_t;
typedef struct { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct { unsigned gpu, memory; } nvmlUtilization_t;
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

static inline nvmlReturn_t hipify_smi(int status) {
  switch (status) {
    case 0: return NVML_SUCCESS;
    case 8: return NVML_ERROR_UNINITIALIZED;
    case 1: return NVML_ERROR_INVALID_ARGUMENT;
    case 2: return NVML_ERROR_NOT_SUPPORTED;
    case 4: return NVML_ERROR_NO_PERMISSION;
    case 10: return NVML_ERROR_NOT_FOUND;
    case 11: return NVML_ERROR_INSUFFICIENT_SIZE;
    default: return NVML_ERROR_UNKNOWN;
  }
}
static inline const char* nvmlErrorString(nvmlReturn_t status) {
  switch (status) {
    case NVML_SUCCESS: return "Success";
    case NVML_ERROR_UNINITIALIZED: return "Uninitialized";
    case NVML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case NVML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case NVML_ERROR_NOT_FOUND: return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    default: return "Unknown Error";
  }
}

// A handle is one more than the index, so that none is null.
static inline uint32_t hipify_smi_index(nvmlDevice_t device) { return (uint32_t)(uintptr_t)device - 1; }

static inline nvmlReturn_t nvmlInit(void) { return hipify_smi(hipify_rsmi_init(0)); }
static inline nvmlReturn_t nvmlShutdown(void) { return hipify_smi(hipify_rsmi_shut_down()); }
static inline nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned size) {
  return hipify_smi(hipify_rsmi_version_str_get(HIPIFY_SMI_DRIVER, version, size));
}
static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return hipify_smi(hipify_rsmi_num_monitor_devices(count)); }
static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t* device) {
  unsigned count = 0;
  const nvmlReturn_t status = nvmlDeviceGetCount(&count);
  *device = (nvmlDevice_t)((uintptr_t)index + 1);
  return status == NVML_SUCCESS && index >= count ? NVML_ERROR_INVALID_ARGUMENT : status;
}
static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char* address, nvmlDevice_t* device) {
  unsigned domain, bus, slot, function, count = 0, index;
  const nvmlReturn_t status = nvmlDeviceGetCount(&count);
  if (sscanf(address, "%x:%x:%x.%x", &domain, &bus, &slot, &function) != 4) return NVML_ERROR_INVALID_ARGUMENT;
  for (index = 0; index < count; ++index) {
    uint64_t place = 0;
    if (hipify_rsmi_dev_pci_id_get(index, &place) != 0 || place >> 32 != domain) continue;
    if ((place & 0xffff) == (bus << 8 | slot << 3 | function)) return nvmlDeviceGetHandleByIndex(index, device);
  }
  return status == NVML_SUCCESS ? NVML_ERROR_NOT_FOUND : status;
}
// The text has 32 digits for the 16 bytes that hipDeviceGetUuid gives.
static inline nvmlReturn_t nvmlDeviceGetHandleByUUID(const char* text, nvmlDevice_t* device) {
  unsigned char bytes[16];
  int count = 0, index, length;
  if (strncmp(text, "GPU", 3) != 0) return NVML_ERROR_INVALID_ARGUMENT;
  for (index = 0, text += 3; index < 16; ++index, text += length) {
    text += *text == '-';
    if (sscanf(text, "%2hhx%n", &bytes[index], &length) != 1) return NVML_ERROR_INVALID_ARGUMENT;
  }
  if (hipGetDeviceCount(&count) != hipSuccess) return NVML_ERROR_UNKNOWN;
  for (index = 0; index < count; ++index) {
    hipUUID its;
    char address[32];
    if (hipDeviceGetUuid(&its, index) != hipSuccess || memcmp(its.bytes, bytes, sizeof bytes) != 0) continue;
    if (hipDeviceGetPCIBusId(address, sizeof address, index) == hipSuccess) return nvmlDeviceGetHandleByPciBusId(address, device);
  }
  return NVML_ERROR_NOT_FOUND;
}
#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size) {
  return hipify_smi(hipify_rsmi_dev_name_get(hipify_smi_index(device), name, size));
}
static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  uint64_t total = 0, used = 0;
  int status = hipify_rsmi_dev_memory_total_get(hipify_smi_index(device), HIPIFY_SMI_VRAM, &total);
  if (status == 0) status = hipify_rsmi_dev_memory_usage_get(hipify_smi_index(device), HIPIFY_SMI_VRAM, &used);
  memory->total = total, memory->used = used, memory->free = total - used;
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* busy) {
  const int status = hipify_rsmi_dev_busy_percent_get(hipify_smi_index(device), &busy->gpu);
  return hipify_smi(status == 0 ? hipify_rsmi_dev_memory_busy_percent_get(hipify_smi_index(device), &busy->memory) : status);
}

// ROCm SMI counts in thousandths of a degree, in microwatts and in hertz. Some GPUs have no sensor at the edge.
static inline nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned* degrees) {
  int64_t value = 0;
  int status = hipify_rsmi_dev_temp_metric_get(hipify_smi_index(device), HIPIFY_SMI_EDGE, HIPIFY_SMI_NOW, &value);
  if (hipify_smi(status) == NVML_ERROR_NOT_SUPPORTED) {
    status = hipify_rsmi_dev_temp_metric_get(hipify_smi_index(device), HIPIFY_SMI_JUNCTION, HIPIFY_SMI_NOW, &value);
  }
  (void)sensor;
  *degrees = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t value = 0;
  int kind;
  const int status = hipify_rsmi_dev_power_get(hipify_smi_index(device), &value, &kind);
  *milliwatts = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t value = 0;
  const int status = hipify_rsmi_dev_power_cap_get(hipify_smi_index(device), 0, &value);
  *milliwatts = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t hipify_smi_clock(nvmlDevice_t device, nvmlClockType_t clock, int is_highest, unsigned* megahertz) {
  hipify_smi_steps steps;
  const int kind = clock == NVML_CLOCK_MEM ? HIPIFY_SMI_MEMORY_CLOCK : HIPIFY_SMI_SYSTEM_CLOCK;
  const int status = hipify_rsmi_dev_gpu_clk_freq_get(hipify_smi_index(device), kind, &steps);
  if (status != 0) return hipify_smi(status);
  if (steps.current >= steps.count) return NVML_ERROR_UNKNOWN;
  *megahertz = (unsigned)(steps.hertz[is_highest ? steps.count - 1 : steps.current] / 1000000);
  return NVML_SUCCESS;
}
static inline nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned* megahertz) {
  return hipify_smi_clock(device, clock, 0, megahertz);
}
static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned* megahertz) {
  return hipify_smi_clock(device, clock, 1, megahertz);
}
static inline nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned* percent) {
  int64_t speed = 0;
  uint64_t highest = 0;
  int status = hipify_rsmi_dev_fan_speed_get(hipify_smi_index(device), 0, &speed);
  if (status == 0) status = hipify_rsmi_dev_fan_speed_max_get(hipify_smi_index(device), 0, &highest);
  *percent = highest ? (unsigned)((uint64_t)speed * 100 / highest) : 0;
  return hipify_smi(status);
}
#endif
