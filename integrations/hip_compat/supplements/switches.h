// HIP's enums have other members than CUDA's, so a switch may miss some, or have a label that is none.
#pragma GCC diagnostic ignored "-Wswitch"
#pragma GCC diagnostic ignored "-Wswitch-enum"
