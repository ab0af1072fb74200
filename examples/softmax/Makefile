softmax: main.cu softmax.cuh
	nvcc -std=c++17 -O2 -arch=sm_80 --use_fast_math $< -o $@
