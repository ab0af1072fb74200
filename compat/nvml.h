// NVML's common queries, answered by ROCm SMI. A device is its index there.
#if HIPIFY_AMD
#include <rocm_smi/rocm_smi.h>
#include <stdint.h>
#include <stdio.h>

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

static inline nvmlReturn_t hipify_smi(rsmi_status_t status) {
  switch (status) {
    case RSMI_STATUS_SUCCESS: return NVML_SUCCESS;
    case RSMI_STATUS_INIT_ERROR: return NVML_ERROR_UNINITIALIZED;
    case RSMI_STATUS_INVALID_ARGS: return NVML_ERROR_INVALID_ARGUMENT;
    case RSMI_STATUS_NOT_SUPPORTED: return NVML_ERROR_NOT_SUPPORTED;
    case RSMI_STATUS_PERMISSION: return NVML_ERROR_NO_PERMISSION;
    case RSMI_STATUS_NOT_FOUND: return NVML_ERROR_NOT_FOUND;
    case RSMI_STATUS_INSUFFICIENT_SIZE: return NVML_ERROR_INSUFFICIENT_SIZE;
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

static inline nvmlReturn_t nvmlInit(void) { return hipify_smi(rsmi_init(0)); }
static inline nvmlReturn_t nvmlShutdown(void) { return hipify_smi(rsmi_shut_down()); }
static inline nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned size) {
  return hipify_smi(rsmi_version_str_get(RSMI_SW_COMP_DRIVER, version, size));
}
static inline nvmlReturn_t nvmlDeviceGetCount(unsigned* count) { return hipify_smi(rsmi_num_monitor_devices(count)); }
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
    if (rsmi_dev_pci_id_get(index, &place) != RSMI_STATUS_SUCCESS || place >> 32 != domain) continue;
    if ((place & 0xffff) == (bus << 8 | slot << 3 | function)) return nvmlDeviceGetHandleByIndex(index, device);
  }
  return status == NVML_SUCCESS ? NVML_ERROR_NOT_FOUND : status;
}
#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size) {
  return hipify_smi(rsmi_dev_name_get(hipify_smi_index(device), name, size));
}
static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory) {
  uint64_t total = 0, used = 0;
  rsmi_status_t status = rsmi_dev_memory_total_get(hipify_smi_index(device), RSMI_MEM_TYPE_VRAM, &total);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_memory_usage_get(hipify_smi_index(device), RSMI_MEM_TYPE_VRAM, &used);
  memory->total = total, memory->used = used, memory->free = total - used;
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* busy) {
  const rsmi_status_t status = rsmi_dev_busy_percent_get(hipify_smi_index(device), &busy->gpu);
  return hipify_smi(status == RSMI_STATUS_SUCCESS ? rsmi_dev_memory_busy_percent_get(hipify_smi_index(device), &busy->memory) : status);
}

// ROCm SMI counts in thousandths of a degree, in microwatts and in hertz. Some GPUs have no sensor at the edge.
static inline nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned* degrees) {
  int64_t value = 0;
  rsmi_status_t status = rsmi_dev_temp_metric_get(hipify_smi_index(device), RSMI_TEMP_TYPE_EDGE, RSMI_TEMP_CURRENT, &value);
  if (status == RSMI_STATUS_NOT_SUPPORTED) {
    status = rsmi_dev_temp_metric_get(hipify_smi_index(device), RSMI_TEMP_TYPE_JUNCTION, RSMI_TEMP_CURRENT, &value);
  }
  (void)sensor;
  *degrees = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t value = 0;
  RSMI_POWER_TYPE kind;
  const rsmi_status_t status = rsmi_dev_power_get(hipify_smi_index(device), &value, &kind);
  *milliwatts = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned* milliwatts) {
  uint64_t value = 0;
  const rsmi_status_t status = rsmi_dev_power_cap_get(hipify_smi_index(device), 0, &value);
  *milliwatts = (unsigned)(value / 1000);
  return hipify_smi(status);
}
static inline nvmlReturn_t hipify_smi_clock(nvmlDevice_t device, nvmlClockType_t clock, int is_highest, unsigned* megahertz) {
  rsmi_frequencies_t steps;
  const rsmi_clk_type_t kind = clock == NVML_CLOCK_MEM ? RSMI_CLK_TYPE_MEM : RSMI_CLK_TYPE_SYS;
  const rsmi_status_t status = rsmi_dev_gpu_clk_freq_get(hipify_smi_index(device), kind, &steps);
  if (status != RSMI_STATUS_SUCCESS) return hipify_smi(status);
  if (steps.current >= steps.num_supported) return NVML_ERROR_UNKNOWN;
  *megahertz = (unsigned)(steps.frequency[is_highest ? steps.num_supported - 1 : steps.current] / 1000000);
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
  rsmi_status_t status = rsmi_dev_fan_speed_get(hipify_smi_index(device), 0, &speed);
  if (status == RSMI_STATUS_SUCCESS) status = rsmi_dev_fan_speed_max_get(hipify_smi_index(device), 0, &highest);
  *percent = highest ? (unsigned)((uint64_t)speed * 100 / highest) : 0;
  return hipify_smi(status);
}
#endif
