// The one query of the host's that the warp part wraps, answered as a 64-lane GPU does.
#pragma once

enum hipError_t { hipSuccess };
enum hipDeviceAttribute_t { hipDeviceAttributeWarpSize, hipDeviceAttributeMaxThreadsPerBlock };

inline hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int) {
  *value = attribute == hipDeviceAttributeWarpSize ? 64 : 1024;
  return hipSuccess;
}
