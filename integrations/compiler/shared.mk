hip_compat_quoted = '$(subst ','\'',$1)'

# A Makefile puts a tool's path into commands with quotes or without, so it must have no character that a shell
# reads. If the project's has one, Linux's name for this Make's folder takes its place.
hip_compat_folder := $(shell real=$$(realpath -- $(call hip_compat_quoted,$(hip_compat_file))); real=$${real%/*}; \
  for path in "$$real" $(call hip_compat_quoted,$(patsubst %/,%,$(dir $(filter /%,$(hip_compat_file))))) \
    "/proc/$$PPID/cwd/$$(realpath --relative-to=. -- "$$real")"; do \
    case $$path in ('' | *[!A-Za-z0-9_./+-]*) ;; (*) echo "$$path" && break ;; esac; done)
ifeq ($(hip_compat_folder),)
$(error The project's path has characters that a shell would read. Run make in its folder, or with -C)
endif

export HIPFLAGS
# The Makefile may go on to set GPU_ARCH, to an AMD GPU or to one of NVIDIA's.
hip_compat_gpus := $(if $(findstring gfx,$(GPU_ARCH)),$(GPU_ARCH),$(HIP_COMPAT_GPUS))
export HIP_COMPAT_GPUS = $(or $(hip_compat_gpus),$(if $(findstring gfx,$(GPU_ARCH)),$(GPU_ARCH)))
# A Makefile that keeps NVIDIA's there expands this first, so that yours doesn't override it.
HIP_COMPAT_OWN_GPU_ARCH = $(if $(findstring gfx,$(GPU_ARCH)),$(eval override undefine GPU_ARCH) \
  $(eval MAKEOVERRIDES := $$(filter-out GPU_ARCH=% gfx%,$$(MAKEOVERRIDES))))
# An older Make keeps these from $(shell).
hip_compat_settings = $(foreach name,ROCM_PATH HIPCC HIP_COMPAT_HIPCC,$(name)=$(call hip_compat_quoted,$($(name))))
