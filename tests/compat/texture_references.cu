// CUDA 11's texture references, which nvcc 12 no longer takes.
texture<float, 1, cudaReadModeElementType> line;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> plane;

__global__ void read(float* out) { *out = tex1Dfetch(line, 1) + tex2D(plane, 1, 0.5f); }

int main() {
  float* memory;
  cudaMallocManaged(&memory, 8);
  memory[1] = 7;
  const unsigned char texels[] = {0, 255};
  cudaArray* array;
  cudaMallocArray(&array, &plane.channelDesc, 2, 1);
  cudaMemcpyToArray(array, 0, 0, texels, 2, cudaMemcpyHostToDevice);
  plane.filterMode = cudaFilterModeLinear;
  if (cudaBindTexture(nullptr, line, memory, 8) || cudaBindTextureToArray(plane, array)) return 2;
  read<<<1, 1>>>(memory);
  cudaDeviceSynchronize();
  return memory[0] != 7.5f || cudaUnbindTexture(line) || cudaUnbindTexture(plane) || cudaFreeArray(array);
}
