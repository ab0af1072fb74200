#
# What a Makefile that was written for nvcc needs in order to build for AMD GPUs:  make GPU_ARCH=gfx942
#
#   HIPCC              the compiler: hipcc-compat, which runs ROCm's, or the one that you name in HIPCC
#   ROCM_PATH          ROCm's folder
#   ROCM_LIBRARY_PATH  the folder of its libraries
#   ROCM_FLAGS         what a host compiler needs for HIP's headers

hip_compat_file := $(lastword $(MAKEFILE_LIST))
# A Makefile finds its own folder by this list.
MAKEFILE_LIST := $(filter-out $(hip_compat_file),$(MAKEFILE_LIST))

ifndef hip_compat_has_compiler
hip_compat_has_compiler := yes
@SHARED@

export HIP_COMPAT_HIPCC := $(or $(filter-out %hipcc-compat,$(HIPCC)),$(HIP_COMPAT_HIPCC))
hip_compat_found := $(shell found=$$($(hip_compat_settings) $(hip_compat_folder)/hipcc-compat --print-rocm) && \
  echo "$$found" | sed 's/^$$/-/')
# A build that leaves its GPU code out needs no ROCm, so only a command that compiles some may fail.
override HIPCC := $(if $(hip_compat_found),$(hip_compat_folder)/hipcc-compat,hipcc-was-not-found)
ROCM_PATH := $(or $(filter-out -,$(word 1,$(hip_compat_found))),/opt/rocm)
ROCM_LIBRARY_PATH := $(or $(filter-out -,$(word 2,$(hip_compat_found))),$(ROCM_PATH)/lib)

ROCM_FLAGS := -D__HIP_PLATFORM_AMD__ @NO_ERRORS@
# The system's own folders are searched already, and naming them would change the order.
ifneq ($(and $(hip_compat_found),$(filter-out /usr,$(ROCM_PATH))),)
ROCM_FLAGS += -isystem $(ROCM_PATH)/include
export LIBRARY_PATH := $(ROCM_LIBRARY_PATH)$(if $(LIBRARY_PATH),:$(LIBRARY_PATH))
export LD_RUN_PATH := $(ROCM_LIBRARY_PATH)$(if $(LD_RUN_PATH),:$(LD_RUN_PATH))
endif
# For Make's own rules.
%.o: CPPFLAGS += $(ROCM_FLAGS)
LINK.c += $(ROCM_FLAGS)
LINK.cc += $(ROCM_FLAGS)
endif
