#
# Makes a Makefile that was written for nvcc build for AMD GPUs:  make USE_HIP=1 GPU_ARCH=gfx942

hip_compat_file := $(lastword $(MAKEFILE_LIST))
# A Makefile finds its own folder by this list.
MAKEFILE_LIST := $(filter-out $(hip_compat_file),$(MAKEFILE_LIST))

# A build may include every file that it finds. A sub-make knows of the switch by the second variable.
ifneq ($(filter 1 ON on yes true,$(USE_HIP))$(HIP_COMPAT),)
@SHARED@
export HIPCC

hip_compat_found := $(shell $(hip_compat_settings) $(hip_compat_folder)/bin/hipcc-compat --print-rocm)
# `make -n` only shows its commands.
ifeq ($(hip_compat_found)$(findstring n,$(firstword -$(MAKEFLAGS))),)
$(error USE_HIP needs ROCm)
endif

# Every recipe and $(shell) then finds hip_compat in the toolkit's place.
.SHELLFLAGS := $(hip_compat_folder)/bin/with-rocm -c

# The same for a Makefile that has shell flags of its own. All are asked for first, since $(shell) may see an export.
hip_compat_exported := ROCM_PATH PATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH
$(foreach name,$(hip_compat_exported),$(eval hip_compat_$(name) := $$(shell $$(hip_compat_settings) \
  $(hip_compat_folder)/bin/with-rocm -c 'printenv $(name)')))
$(foreach name,$(hip_compat_exported),$(eval export $(name) := $$(hip_compat_$(name))))
$(foreach name,HIP_COMPAT CUDA_HOME CUDA_PATH CUDA_ROOT,$(eval export $(name) := $(hip_compat_folder)))

# The variables in which this project keeps the toolkit's folder.
$(foreach name,@TOOLKIT_VARIABLES@,$(eval override $(name) := $(hip_compat_folder)))

# Each sub-make reads this file first.
export MAKEFILES := $(sort $(MAKEFILES) $(hip_compat_folder)/hip.mk)
endif
