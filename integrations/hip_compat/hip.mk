#
# Makes a Makefile that was written for nvcc build for AMD GPUs:  make USE_HIP=1 GPU_ARCH=gfx942

hip_compat_folder := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
# A Makefile finds its own folder by this list.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))

# Every recipe and $(shell) then finds hip_compat in the toolkit's place.
.SHELLFLAGS := $(hip_compat_folder)/bin/with-rocm -c

# The same for a Makefile that has shell flags of its own.
hip_compat_exported := HIP_COMPAT ROCM_PATH CUDA_HOME CUDA_PATH CUDA_ROOT
hip_compat_exported += PATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH
$(foreach name,$(hip_compat_exported),$(eval export $(name) := $$(shell ROCM_PATH='$$(ROCM_PATH)' \
  $(hip_compat_folder)/bin/with-rocm printenv $(name))))
export GPU_ARCH HIPCC HIPFLAGS
# The Makefile may go on to keep NVIDIA's architecture in a GPU_ARCH of its own.
export HIP_COMPAT_GPUS := $(if $(findstring gfx,$(GPU_ARCH)),$(GPU_ARCH),$(HIP_COMPAT_GPUS))

# The variables in which this project keeps the toolkit's folder. `$() ` is a space.
$(foreach name,@TOOLKIT_VARIABLES@,$(eval override $(name) := $$(subst $$() ,\ ,$$(HIP_COMPAT))))

# Each sub-make reads this file first. Make can't pass on a path with a space in it.
ifeq ($(words $(HIP_COMPAT)),1)
export MAKEFILES := $(sort $(MAKEFILES) $(HIP_COMPAT)/hip.mk)
endif
