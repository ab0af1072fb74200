// Random fetches, in every mode, against the formulas of CUDA's programming guide as the host works them out.
#include <cuda.h>
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "expect.cuh"

constexpr int WIDTH = 5, HEIGHT = 4, DEPTH = 3, SAMPLES = 64;
enum Shape { LINE, PLANE, PITCHED, LAYERS, VOLUME };
struct Sample { float x, y, z; float2 wanted; };

__global__ void fetch(cudaTextureObject_t image, Shape shape, const Sample* samples) {
  const Sample at = samples[threadIdx.x];
  const float2 got = shape == LINE     ? tex1D<float2>(image, at.x)
                     : shape == VOLUME ? tex3D<float2>(image, at.x, at.y, at.z)
                     : shape == LAYERS ? tex2DLayered<float2>(image, at.x, at.y, int(at.z))
                                       : tex2D<float2>(image, at.x, at.y);
  EXPECT(fabsf(got.x - at.wanted.x) < 1e-5f && fabsf(got.y - at.wanted.y) < 1e-5f);
}

// The texel for an index, or -1 for the border.
int address(int index, int size, cudaTextureAddressMode mode) {
  const int turn = (index % (2 * size) + 2 * size) % (2 * size);
  if (mode == cudaAddressModeWrap) return turn % size;
  if (mode == cudaAddressModeMirror) return turn < size ? turn : 2 * size - 1 - turn;
  return mode == cudaAddressModeBorder && (index < 0 || index >= size) ? -1 : std::min(std::max(index, 0), size - 1);
}

float2 by_the_guide(const std::vector<float2>& texels, Shape shape, const cudaTextureDesc& how, Sample at) {
  const int sizes[] = {WIDTH, HEIGHT, DEPTH}, axes = shape == LINE ? 1 : shape == VOLUME ? 3 : 2;
  const double given[] = {at.x, at.y, at.z};
  const bool is_linear = how.filterMode == cudaFilterModeLinear;
  double sums[2] = {};
  for (int corner = 0; corner < 1 << axes; ++corner) {
    int index[] = {0, 0, shape == LAYERS ? address(int(at.z), DEPTH, cudaAddressModeClamp) : 0};
    double weight = 1;
    for (int axis = 0; axis < axes; ++axis) {
      const double place = given[axis] * (how.normalizedCoords ? sizes[axis] : 1) - (is_linear ? 0.5 : 0);
      const double share = is_linear ? std::nearbyint((place - std::floor(place)) * 256) / 256 : 0;
      weight *= corner >> axis & 1 ? share : 1 - share;
      index[axis] = address(int(std::floor(place)) + (corner >> axis & 1), sizes[axis], how.addressMode[axis]);
    }
    const bool is_border = std::min({index[0], index[1], index[2]}) < 0;
    const float2 texel = is_border ? make_float2(how.borderColor[0], how.borderColor[1]) : texels[(index[2] * HEIGHT + index[1]) * WIDTH + index[0]];
    sums[0] += weight * texel.x, sums[1] += weight * texel.y;
  }
  return make_float2(sums[0], sums[1]);
}

std::mt19937 chance;

template <class Texel>
void try_modes(float largest) {
  std::vector<Texel> stored(WIDTH * HEIGHT * DEPTH);
  std::vector<float2> read;
  for (Texel& each : stored) {
    each.x = int(chance() % 200) - 100, each.y = chance() % 100;
    read.push_back(make_float2(std::max(each.x / largest, largest > 1 ? -1 : -100.0f), each.y / largest));
    if (largest == 1) each.x /= 64, each.y /= 64, read.back() = make_float2(each.x, each.y);
  }
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
  for (Shape shape : {LINE, PLANE, PITCHED, LAYERS, VOLUME}) {
    const size_t rows = shape == LINE ? 0 : HEIGHT, slices = shape >= LAYERS ? DEPTH : 0;
    cudaResourceDesc resource = {};
    if (shape == PITCHED) {
      resource.resType = cudaResourceTypePitch2D;
      auto& memory = resource.res.pitch2D;
      memory.desc = format, memory.width = WIDTH, memory.height = HEIGHT;
      cudaMallocPitch(&memory.devPtr, &memory.pitchInBytes, WIDTH * sizeof(Texel), HEIGHT);
      cudaMemcpy2D(memory.devPtr, memory.pitchInBytes, stored.data(), WIDTH * sizeof(Texel), WIDTH * sizeof(Texel), HEIGHT, cudaMemcpyHostToDevice);
    } else {
      cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(WIDTH, rows, slices), shape == LAYERS ? cudaArrayLayered : 0);
      cudaMemcpy3DParms copy = {};
      copy.srcPtr = make_cudaPitchedPtr(stored.data(), WIDTH * sizeof(Texel), WIDTH, HEIGHT);
      copy.dstArray = resource.res.array.array, copy.kind = cudaMemcpyHostToDevice;
      copy.extent = make_cudaExtent(WIDTH, rows ? rows : 1, slices ? slices : 1);
      cudaMemcpy3D(&copy);
    }
    for (int round = 0; round < 16; ++round) {
      cudaTextureDesc how = {};
      how.normalizedCoords = round & 1, how.filterMode = round & 2 ? cudaFilterModeLinear : cudaFilterModePoint;
      how.readMode = largest > 1 ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
      how.borderColor[0] = 0.25f, how.borderColor[1] = 0.5f;
      for (auto& mode : how.addressMode) mode = cudaTextureAddressMode(chance() % 4 | !how.normalizedCoords);
      cudaTextureObject_t image;
      if (cudaCreateTextureObject(&image, &resource, &how, nullptr) != cudaSuccess) exit(1);
      // These coordinates are exact in floats, and none is on the edge between two texels.
      const auto coordinate = [&](bool is_whole) { return (int(chance() % 1024) * 2 - 767) / (is_whole ? 128.0f : 512.0f); };
      Sample* samples;
      cudaMallocManaged(&samples, SAMPLES * sizeof *samples);
      for (Sample* at = samples; at < samples + SAMPLES; ++at) {
        *at = {coordinate(!how.normalizedCoords), coordinate(!how.normalizedCoords), coordinate(!how.normalizedCoords || shape == LAYERS)};
        at->wanted = by_the_guide(read, shape, how, *at);
      }
      fetch<<<1, SAMPLES>>>(image, shape, samples);
      cudaDeviceSynchronize();
      cudaDestroyTextureObject(image);
    }
  }
}

__global__ void write(cudaSurfaceObject_t surface) {
  surf2DLayeredwrite(int(threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z), surface, 4 * threadIdx.x, threadIdx.y, threadIdx.z, cudaBoundaryModeZero);
}
__global__ void read(cudaSurfaceObject_t surface, cudaTextureObject_t layers, cudaTextureObject_t bytes) {
  EXPECT(surf2DLayeredread<int>(surface, 4 * 3, 2, 1) == 123 && tex2DLayered<int>(layers, 0.5f, 9, 2) == 230);
  EXPECT(tex1Dfetch<char2>(bytes, 1).y == -4 && tex1Dfetch<char2>(bytes, 2).x == 0 && tex1Dfetch<char2>(bytes, -1).x == 0);
}

void try_surfaces() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaResourceDesc array = {}, memory = {};
  cudaMalloc3DArray(&array.res.array.array, &format, make_cudaExtent(WIDTH, HEIGHT, DEPTH), cudaArrayLayered | cudaArraySurfaceLoadStore);
  const char values[] = {1, 2, 3, -4};
  memory.resType = cudaResourceTypeLinear, memory.res.linear.desc = cudaCreateChannelDesc<char2>(), memory.res.linear.sizeInBytes = 4;
  cudaMalloc(&memory.res.linear.devPtr, 4);
  cudaMemcpy(memory.res.linear.devPtr, values, 4, cudaMemcpyHostToDevice);
  cudaSurfaceObject_t surface;
  cudaTextureObject_t layers, bytes;
  const cudaTextureDesc how = {};
  cudaCreateSurfaceObject(&surface, &array);
  cudaCreateTextureObject(&layers, &array, &how, nullptr);
  cudaCreateTextureObject(&bytes, &memory, &how, nullptr);
  write<<<1, dim3(WIDTH + 1, HEIGHT, DEPTH)>>>(surface);
  read<<<1, 1>>>(surface, layers, bytes);
  cudaFreeArray(array.res.array.array);
}

#define FETCH(rank, ...) tex##rank##D<short>(__VA_ARGS__)
__global__ void read_line(cudaSurfaceObject_t surface, cudaTextureObject_t line, cudaSurfaceBoundaryMode mode) {
  short last;
  surf1Dread(&last, surface, 40, mode);
  EXPECT(last == 8 && FETCH(1, line, 0.5f) == 7);
}

// The driver's calls take the runtime's arrays too.
void try_lines() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
  cudaResourceDesc line = {};
  cudaArray_t other;
  cudaMallocArray(&line.res.array.array, &format, 2, 0, cudaArraySurfaceLoadStore);
  cudaMallocArray(&other, &format, 3);
  CUDA_ARRAY_DESCRIPTOR shape;
  cuArrayGetDescriptor(&shape, (CUarray)other);
  const short values[] = {6, 7, shape.Format == CU_AD_FORMAT_SIGNED_INT16 && shape.Width == 3 ? short(8) : short(0)};
  cuMemcpyHtoAAsync((CUarray)other, 0, values, sizeof values, 0);
  cuMemcpyAtoA((CUarray)line.res.array.array, 0, (CUarray)other, 2, 4);
  cudaSurfaceObject_t surface;
  cudaTextureObject_t image;
  const cudaTextureDesc how = {};
  cudaCreateSurfaceObject(&surface, &line);
  cudaCreateTextureObject(&image, &line, &how, nullptr);
  read_line<<<1, 1>>>(surface, image, cudaBoundaryModeClamp);
}

int main() {
  try_lines();
  try_modes<float2>(1);
  try_modes<char2>(127);
  try_modes<short2>(32767);
  try_surfaces();
  return verdict();
}
