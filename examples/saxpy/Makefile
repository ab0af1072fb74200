saxpy: saxpy.cu
	nvcc -std=c++17 -O2 -arch=sm_80 -lineinfo $< -o $@
