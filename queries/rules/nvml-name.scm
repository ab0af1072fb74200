; Reports the names of NVML's that the compatibility header doesn't answer through ROCm SMI.
;
; `nvmlDeviceGetPowerUsage` is supplied, and `nvmlDeviceGetNvLinkState` is reported where a file first uses it.

([(identifier) (type_identifier)] @at
  (#listed? @at) (#first? @at))
