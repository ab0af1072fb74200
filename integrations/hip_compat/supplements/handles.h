// Device addresses, textures and surfaces are pointers in HIP. Printing one as CUDA's integer must not stop a build.
#pragma GCC diagnostic warning "-Wformat"
