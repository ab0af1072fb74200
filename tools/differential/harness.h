// Runs probes on rows of arguments. nvcc compiles it as it is, and hipify-ts ports it for the simulator.
// It names nothing that asks for a part of the compatibility header, so each probe must ask for its own.
#pragma once
#include <cstdio>
#include <type_traits>
#include <vector>

template <class Value>
__host__ __device__ inline Value from_bits(unsigned long long bits) {
  Value value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

// No rule can see the types of a conversion in here, so it shows what HIP's own does.
template <class Target, class Origin>
__host__ __device__ inline Target implicitly(Origin& value) { return value; }

struct Stream {
  const unsigned char* input;
  unsigned char* output;

  template <class Value>
  __host__ __device__ Value take() {
    Value value;
    __builtin_memcpy(static_cast<void*>(&value), input, sizeof value);
    input += sizeof value;
    return value;
  }

  // It fills the room of the type that CUDA declares, whichever type the value has.
  template <class Declared, class Value>
  __host__ __device__ void put_as(const Value& value) {
    __builtin_memcpy(output, (const void*)&value, sizeof value < sizeof(Declared) ? sizeof value : sizeof(Declared));
    output += sizeof(Declared);
  }

  template <class Value>
  __host__ __device__ void put(const Value& value) { put_as<Value>(value); }

  template <class Declared, class Value>
  __host__ __device__ void put_is(const Value&) {
    put(bool(std::is_same<Declared, typename std::remove_cv<Value>::type>::value));
  }
};

// The generated program defines these two. The first says whether the probe is one for the host.
bool run_on_host(unsigned probe, Stream& stream);
__device__ void run_on_device(unsigned probe, Stream& stream);

struct Job {
  unsigned probe, rows, input_size, output_size;
};

#ifndef HOST_ONLY
__global__ void run_rows(Job job, Stream stream) {
  for (unsigned row = 0; row < job.rows; ++row) run_on_device(job.probe, stream);
}

inline void launch(Job job, Stream stream) {
  unsigned char* memory;
  cudaMalloc(&memory, job.input_size + job.output_size);
  cudaMemcpy(memory, stream.input, job.input_size, cudaMemcpyHostToDevice);
  // A result that the compiler takes as undefined is not stored, and must not pass for a zero.
  cudaMemset(memory + job.input_size, 0xa5, job.output_size);
  run_rows<<<1, 1>>>(job, Stream{memory, memory + job.input_size});
  cudaMemcpy(stream.output, memory + job.input_size, job.output_size, cudaMemcpyDeviceToHost);
  cudaFree(memory);
}
#else
inline void launch(Job, Stream) {}
#endif

// Each job on standard input is followed by its arguments. Its results go to standard output.
int main() {
  for (Job job; std::fread(&job, sizeof job, 1, stdin) == 1;) {
    std::vector<unsigned char> input(job.input_size), output(job.output_size, 0xa5);
    if (std::fread(input.data(), 1, input.size(), stdin) != input.size()) return 1;
    Stream stream{input.data(), output.data()};
    unsigned row = 0;
    while (row < job.rows && run_on_host(job.probe, stream)) ++row;
    if (row == 0) launch(job, stream);
    std::fwrite(output.data(), 1, output.size(), stdout);
    std::fflush(stdout);
  }
}
