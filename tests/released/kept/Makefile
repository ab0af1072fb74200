ifneq ($(filter 1 ON on yes true,$(USE_HIP)),)
include $(dir $(lastword $(MAKEFILE_LIST)))hip_compat/hip.mk
endif

app: sum.cu
	nvcc -o app sum.cu
