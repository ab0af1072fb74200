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

export GPU_ARCH HIPFLAGS
# The Makefile may go on to keep NVIDIA's architecture in a GPU_ARCH of its own.
export HIP_COMPAT_GPUS := $(if $(findstring gfx,$(GPU_ARCH)),$(GPU_ARCH),$(HIP_COMPAT_GPUS))
# An older Make keeps these from $(shell).
hip_compat_settings = $(foreach name,ROCM_PATH HIPCC HIP_COMPAT_HIPCC,$(name)=$(call hip_compat_quoted,$($(name))))
