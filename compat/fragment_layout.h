// The program relies on which lane holds which element of a WMMA fragment, so fragments get NVIDIA's layout and sizes.
// Each product then moves its operands between lanes.
