#pragma once
#define KERNEL extern "C" __global__ void __launch_bounds__(256)
#define ME threadIdx.x
