#
# Makes a Makefile that was written for nvcc build for AMD GPUs:  make USE_HIP=1 GPU_ARCH=gfx942

hip_compat_folder := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
# A Makefile finds its own folder by this list.
MAKEFILE_LIST := $(filter-out $(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))

# A build may include every file that it finds. A sub-make knows of the switch by the second variable.
ifneq ($(filter 1 ON on yes true,$(USE_HIP))$(HIP_COMPAT),)
hip_compat_quoted = '$(subst ','\'',$1)'

# A Makefile puts the toolkit's path into commands with quotes or without, so it must have no character that a shell
# reads. If the project's has one, Linux's name for this Make's folder takes its place.
hip_compat_folder := $(shell real=$$(realpath -- $(call hip_compat_quoted,$(hip_compat_folder))); \
  for path in "$$real" $(call hip_compat_quoted,$(filter /%,$(hip_compat_folder))) \
    "/proc/$$PPID/cwd/$$(realpath --relative-to=. -- "$$real")"; do \
    case $$path in ('' | *[!A-Za-z0-9_./+-]*) ;; (*) echo "$$path" && break ;; esac; done)
ifeq ($(hip_compat_folder),)
$(error The project's path has characters that a shell would read. Run make in its folder, or with -C)
endif

# Every recipe and $(shell) then finds hip_compat in the toolkit's place.
.SHELLFLAGS := $(hip_compat_folder)/bin/with-rocm -c

# The same for a Makefile that has shell flags of its own.
hip_compat_exported := ROCM_PATH PATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_RUN_PATH
$(foreach name,$(hip_compat_exported),$(eval export $(name) := $$(shell ROCM_PATH=$$(call hip_compat_quoted,$$(ROCM_PATH)) \
  $(hip_compat_folder)/bin/with-rocm printenv $(name))))
$(foreach name,HIP_COMPAT CUDA_HOME CUDA_PATH CUDA_ROOT,$(eval export $(name) := $(hip_compat_folder)))
export GPU_ARCH HIPCC HIPFLAGS
# The Makefile may go on to keep NVIDIA's architecture in a GPU_ARCH of its own.
export HIP_COMPAT_GPUS := $(if $(findstring gfx,$(GPU_ARCH)),$(GPU_ARCH),$(HIP_COMPAT_GPUS))

# The variables in which this project keeps the toolkit's folder.
$(foreach name,@TOOLKIT_VARIABLES@,$(eval override $(name) := $(hip_compat_folder)))

# Each sub-make reads this file first.
export MAKEFILES := $(sort $(MAKEFILES) $(hip_compat_folder)/hip.mk)
endif
