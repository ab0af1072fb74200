// cuDNN's handle, and its arithmetic on whole tensors, on MIOpen.
//
// MIOpen's layers take packed tensors, and refuse or ignore `alpha` and `beta`. So any other input is copied, and any other
// result is made in the handle's own memory and then blended into its place.
#if HIPIFY_AMD
#include <stdbool.h>

// MIOpen's header uses this struct as only C++ can.
typedef struct miopenTensorArgument_t miopenTensorArgument_t;
#include <miopen/miopen.h>

enum { HIPIFY_DNN_BUFFERS = 8, HIPIFY_DNN_TENSORS = 24, HIPIFY_DNN_RESULTS = 3 };
typedef struct cudnnTensorStruct hipify_dnn_shape;
typedef struct { miopenTensorDescriptor_t tensor; void* data; } hipify_dnn_operand;
typedef struct { hipify_dnn_shape shape; hipify_dnn_operand made, target; float alpha, beta; } hipify_dnn_result;
struct hipify_dnn_search { struct hipify_dnn_search* next; int problem[64]; miopenConvAlgoPerf_t best; };

struct cudnnContext {
  miopenHandle_t miopen;
  hipStream_t stream;
  // It follows the last work that used the buffers, which work on another stream has to wait for.
  hipEvent_t idle;
  struct { void* data; size_t size; } buffers[HIPIFY_DNN_BUFFERS];
  struct hipify_dnn_search* searches;
};
typedef struct cudnnContext* cudnnHandle_t;

// One call of cuDNN's. After a step has failed, the others do nothing.
typedef struct {
  cudnnHandle_t handle;
  cudnnStatus_t status;
  int buffer_count, tensor_count, result_count;
  miopenTensorDescriptor_t tensors[HIPIFY_DNN_TENSORS];
  hipify_dnn_result results[HIPIFY_DNN_RESULTS];
} hipify_dnn_job;

static const float hipify_dnn_one = 1, hipify_dnn_zero = 0;

static inline bool hipify_dnn_is(const void* factor, const float* value) { return factor && memcmp(factor, value, sizeof *value) == 0; }

static inline bool hipify_dnn_check(hipify_dnn_job* job, bool condition, cudnnStatus_t otherwise) {
  if (job->status == CUDNN_STATUS_SUCCESS && !condition) job->status = otherwise;
  return job->status == CUDNN_STATUS_SUCCESS;
}

// The arguments have been checked, so what MIOpen refuses is beyond it.
HIPIFY_DNN_CALL hipify_dnn_status(miopenStatus_t status) {
  return status == miopenStatusSuccess ? CUDNN_STATUS_SUCCESS : status == miopenStatusAllocFailed ? CUDNN_STATUS_ALLOC_FAILED : CUDNN_STATUS_NOT_SUPPORTED;
}

#define HIPIFY_DNN_STEP(job, call) ((job)->status == CUDNN_STATUS_SUCCESS && ((job)->status = hipify_dnn_status(call)) == CUDNN_STATUS_SUCCESS)
#define HIPIFY_DNN_DO(job, call) (void)HIPIFY_DNN_STEP(job, call)
#define HIPIFY_DNN_RUN(job, call) (void)hipify_dnn_check(job, (job)->status != CUDNN_STATUS_SUCCESS || (call) == hipSuccess, CUDNN_STATUS_EXECUTION_FAILED)

static inline hipify_dnn_job hipify_dnn_begin(cudnnHandle_t handle) {
  hipify_dnn_job job;
  memset(&job, 0, sizeof job);
  job.handle = handle;
  return job;
}

static inline bool hipify_dnn_is_alike(const hipify_dnn_shape* a, const hipify_dnn_shape* b) {
  return a && b && a->rank > 0 && a->type == b->type && a->rank == b->rank && memcmp(a->lengths, b->lengths, (size_t)a->rank * sizeof(int)) == 0;
}

static inline bool hipify_dnn_is_packed(const hipify_dnn_shape* shape, cudnnTensorFormat_t format) {
  const hipify_dnn_shape packed = hipify_dnn_packed(*shape, format);
  for (int axis = 0; axis < shape->rank; ++axis)
    if (shape->lengths[axis] > 1 && shape->strides[axis] != packed.strides[axis]) return false;
  return true;
}

// The same packed tensor with four axes, as most of MIOpen's layers need.
static inline hipify_dnn_shape hipify_dnn_image(hipify_dnn_shape shape) {
  for (; shape.rank > 4; --shape.rank) shape.lengths[shape.rank - 2] *= shape.lengths[shape.rank - 1];
  for (; shape.rank < 4; ++shape.rank) shape.lengths[shape.rank] = 1;
  return hipify_dnn_packed(shape, CUDNN_TENSOR_NCHW);
}

static inline miopenTensorDescriptor_t hipify_dnn_describe(hipify_dnn_job* job, hipify_dnn_shape shape) {
  const miopenDataType_t type = shape.type == CUDNN_DATA_HALF ? miopenHalf : shape.type == CUDNN_DATA_BFLOAT16 ? miopenBFloat16 : miopenFloat;
  miopenTensorDescriptor_t tensor = NULL;
  hipify_dnn_check(job, (type != miopenFloat || shape.type == CUDNN_DATA_FLOAT) && shape.rank <= 5, CUDNN_STATUS_NOT_SUPPORTED);
  hipify_dnn_check(job, job->tensor_count < HIPIFY_DNN_TENSORS, CUDNN_STATUS_INTERNAL_ERROR);
  if (HIPIFY_DNN_STEP(job, miopenCreateTensorDescriptor(&tensor))) job->tensors[job->tensor_count++] = tensor;
  HIPIFY_DNN_DO(job, miopenSetTensorDescriptor(tensor, type, shape.rank, shape.lengths, shape.strides));
  return tensor;
}

// Memory that lasts until the call ends. It is null if the size is 0, as MIOpen asks.
static inline void* hipify_dnn_buffer(hipify_dnn_job* job, size_t size) {
  if (size == 0 || !hipify_dnn_check(job, job->buffer_count < HIPIFY_DNN_BUFFERS, CUDNN_STATUS_INTERNAL_ERROR)) return NULL;
  void** data = &job->handle->buffers[job->buffer_count].data;
  size_t* held = &job->handle->buffers[job->buffer_count++].size;
  if (*held < size) {
    HIPIFY_DNN_RUN(job, hipFree(*data));
    *data = NULL;
    *held = hipify_dnn_check(job, hipMalloc(data, size) == hipSuccess, CUDNN_STATUS_ALLOC_FAILED) ? size : 0;
  }
  return *data;
}

static inline size_t hipify_dnn_bytes(const hipify_dnn_shape* shape) { return hipify_dnn_count(shape) * hipify_dnn_element_size(shape->type); }

// MIOpen reads some factors in the tensor's own type.
typedef union { float single; uint32_t word; uint16_t half; } hipify_dnn_factor;

static inline hipify_dnn_factor hipify_dnn_factor_for(cudnnDataType_t type, float value) {
  hipify_dnn_factor factor;
  factor.single = value;
  const uint32_t word = factor.word, size = word & 0x7fffffffu, sign = (word >> 16) & 0x8000u;
  if (type == CUDNN_DATA_BFLOAT16) {
    factor.half = (uint16_t)(size > 0x7f800000u ? 0x7fffu : (word + 0x7fffu + ((word >> 16) & 1)) >> 16);
  } else if (type == CUDNN_DATA_HALF) {
    const uint32_t normal = (size - 0x38000000u + 0xfffu + ((size >> 13) & 1)) >> 13;
    const uint32_t small = size < 0x38800000u ? (uint32_t)((sign ? -value : value) * 16777216.f + 0.5f) : normal;
    factor.half = (uint16_t)(sign | (size > 0x7f800000u ? 0x7e00u : size >= 0x477ff000u ? 0x7c00u : small));
  }
  return factor;
}

// to = alpha * from + beta * to, in any two layouts. Where `beta` is 0, `to` is not read.
static inline void hipify_dnn_blend(hipify_dnn_job* job, cudnnDataType_t type, float alpha, hipify_dnn_operand from, float beta, hipify_dnn_operand to) {
  // It tests the same bytes as a float, to skip a factor of 1 and a term of 0.
  const hipify_dnn_factor a = hipify_dnn_factor_for(hipify_dnn_is(&alpha, &hipify_dnn_one) ? CUDNN_DATA_FLOAT : type, alpha), b = hipify_dnn_factor_for(type, beta);
  HIPIFY_DNN_DO(job, miopenTransformTensor(job->handle->miopen, &a, from.tensor, from.data, &b, to.tensor, to.data));
}

static inline hipify_dnn_operand hipify_dnn_as_is(hipify_dnn_job* job, hipify_dnn_shape shape, const void* data) {
  hipify_dnn_check(job, shape.rank > 0 && data != NULL, CUDNN_STATUS_BAD_PARAM);
  const hipify_dnn_operand operand = {hipify_dnn_describe(job, shape), (void*)(uintptr_t)data};
  return operand;
}

static inline hipify_dnn_operand hipify_dnn_spare(hipify_dnn_job* job, const hipify_dnn_shape* shape, cudnnTensorFormat_t format) {
  return hipify_dnn_as_is(job, hipify_dnn_packed(*shape, format), hipify_dnn_buffer(job, hipify_dnn_bytes(shape)));
}

// An input, packed.
static inline hipify_dnn_operand hipify_dnn_read(hipify_dnn_job* job, const hipify_dnn_shape* shape, const void* data, cudnnTensorFormat_t format) {
  if (hipify_dnn_is_packed(shape, format)) return hipify_dnn_as_is(job, hipify_dnn_packed(*shape, format), data);
  const hipify_dnn_operand copy = hipify_dnn_spare(job, shape, format);
  hipify_dnn_blend(job, shape->type, 1, hipify_dnn_as_is(job, *shape, data), 0, copy);
  return copy;
}

// A packed place for a result, apart from the caller's, into which it is blended when the call ends.
static inline hipify_dnn_operand hipify_dnn_write_later(hipify_dnn_job* job, const void* alpha, const void* beta, const hipify_dnn_shape* shape, void* data,
                                                        cudnnTensorFormat_t format) {
  hipify_dnn_result* result = &job->results[job->result_count++];
  result->shape = *shape, result->target = hipify_dnn_as_is(job, *shape, data), result->made = hipify_dnn_spare(job, shape, format);
  if (hipify_dnn_check(job, alpha && beta, CUDNN_STATUS_BAD_PARAM)) memcpy(&result->alpha, alpha, sizeof(float)), memcpy(&result->beta, beta, sizeof(float));
  return result->made;
}

// A packed place for a result: the caller's own, if that is packed and nothing is blended.
static inline hipify_dnn_operand hipify_dnn_write(hipify_dnn_job* job, const void* alpha, const void* beta, const hipify_dnn_shape* shape, void* data,
                                                  cudnnTensorFormat_t format) {
  const bool is_direct = hipify_dnn_is(alpha, &hipify_dnn_one) && hipify_dnn_is(beta, &hipify_dnn_zero) && hipify_dnn_is_packed(shape, format);
  return is_direct ? hipify_dnn_as_is(job, hipify_dnn_packed(*shape, format), data) : hipify_dnn_write_later(job, alpha, beta, shape, data, format);
}

static inline void* hipify_dnn_input(hipify_dnn_job* job, const hipify_dnn_shape* shape, const void* data) {
  return hipify_dnn_read(job, shape, data, CUDNN_TENSOR_NCHW).data;
}

static inline void* hipify_dnn_output(hipify_dnn_job* job, const void* alpha, const void* beta, const hipify_dnn_shape* shape, void* data) {
  return hipify_dnn_write(job, alpha, beta, shape, data, CUDNN_TENSOR_NCHW).data;
}

HIPIFY_DNN_CALL hipify_dnn_end(hipify_dnn_job* job) {
  for (const hipify_dnn_result* it = job->results; it < job->results + job->result_count; ++it)
    hipify_dnn_blend(job, it->shape.type, it->alpha, it->made, it->beta, it->target);
  for (int index = 0; index < job->tensor_count; ++index) miopenDestroyTensorDescriptor(job->tensors[index]);
  if (job->buffer_count > 0) HIPIFY_DNN_RUN(job, hipEventRecord(job->handle->idle, job->handle->stream));
  return job->status;
}

HIPIFY_DNN_CALL cudnnDestroy(cudnnHandle_t handle) {
  if (!handle) return CUDNN_STATUS_SUCCESS;
  for (int index = 0; index < HIPIFY_DNN_BUFFERS; ++index)
    if (handle->buffers[index].data) (void)!hipFree(handle->buffers[index].data);
  for (struct hipify_dnn_search *it = handle->searches, *next; it; it = next) next = it->next, free(it);
  if (handle->idle) (void)!hipEventDestroy(handle->idle);
  if (handle->miopen) miopenDestroy(handle->miopen);
  free(handle);
  return CUDNN_STATUS_SUCCESS;
}

// `miopenCreate` may make a stream of its own, where cuDNN starts on the default one.
HIPIFY_DNN_CALL cudnnCreate(cudnnHandle_t* made) {
  HIPIFY_DNN_REQUIRE(made);
  cudnnHandle_t it = *made = (cudnnHandle_t)calloc(1, sizeof **made);
  if (it && miopenCreateWithStream(&it->miopen, NULL) == miopenStatusSuccess && hipEventCreateWithFlags(&it->idle, hipEventDisableTiming) == hipSuccess)
    return CUDNN_STATUS_SUCCESS;
  cudnnDestroy(it);
  *made = NULL;
  return CUDNN_STATUS_NOT_INITIALIZED;
}

HIPIFY_DNN_CALL cudnnSetStream(cudnnHandle_t handle, hipStream_t stream) {
  HIPIFY_DNN_REQUIRE(handle);
  if (stream == handle->stream) return CUDNN_STATUS_SUCCESS;
  if (handle->buffers[0].data && hipStreamWaitEvent(stream, handle->idle, 0) != hipSuccess) return CUDNN_STATUS_MAPPING_ERROR;
  handle->stream = stream;
  return hipify_dnn_status(miopenSetStream(handle->miopen, stream));
}

HIPIFY_DNN_CALL cudnnGetStream(cudnnHandle_t handle, hipStream_t* stream) HIPIFY_DNN_ASSIGN(handle && stream, *stream = handle->stream)

HIPIFY_DNN_CALL cudnnTransformTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x, const void* x_data, const void* beta,
                                     cudnnTensorDescriptor_t y, void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && alpha && beta && x && y);
  if (x->type != y->type) return CUDNN_STATUS_NOT_SUPPORTED;
  HIPIFY_DNN_REQUIRE(hipify_dnn_is_alike(x, y));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  const hipify_dnn_operand from = hipify_dnn_as_is(&job, *x, x_data), to = hipify_dnn_as_is(&job, *y, y_data);
  if (job.status == CUDNN_STATUS_SUCCESS) hipify_dnn_blend(&job, x->type, *(const float*)alpha, from, *(const float*)beta, to);
  return hipify_dnn_end(&job);
}

// Here the value has the tensor's own type in both libraries.
HIPIFY_DNN_CALL cudnnSetTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y, void* y_data, const void* value) {
  HIPIFY_DNN_REQUIRE(handle && y && value);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  const hipify_dnn_operand to = hipify_dnn_as_is(&job, *y, y_data);
  HIPIFY_DNN_DO(&job, miopenSetTensor(handle->miopen, to.tensor, to.data, value));
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnScaleTensor(cudnnHandle_t handle, cudnnTensorDescriptor_t y, void* y_data, const void* alpha) {
  return cudnnTransformTensor(handle, alpha, y, y_data, &hipify_dnn_zero, y, y_data);
}

static inline bool hipify_dnn_broadcasts(const hipify_dnn_shape* small, const hipify_dnn_shape* whole) {
  if (!small || !whole || small->rank != whole->rank || small->type != whole->type) return false;
  for (int axis = 0; axis < small->rank; ++axis)
    if (small->lengths[axis] != 1 && small->lengths[axis] != whole->lengths[axis]) return false;
  return true;
}

// `miopenConvolutionForwardBias` would scale both terms by `alpha`.
HIPIFY_DNN_CALL cudnnAddTensor(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t a, const void* a_data, const void* beta,
                               cudnnTensorDescriptor_t c, void* c_data) {
  HIPIFY_DNN_REQUIRE(handle && alpha && beta && hipify_dnn_broadcasts(a, c));
  if (hipify_dnn_is_alike(a, c)) return cudnnTransformTensor(handle, alpha, a, a_data, beta, c, c_data);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  const bool is_in_place = hipify_dnn_is(beta, &hipify_dnn_one) && hipify_dnn_is_packed(c, CUDNN_TENSOR_NCHW);
  const hipify_dnn_operand term = hipify_dnn_read(&job, a, a_data, CUDNN_TENSOR_NCHW);
  const hipify_dnn_operand sum = is_in_place ? hipify_dnn_read(&job, c, c_data, CUDNN_TENSOR_NCHW)
                                             : hipify_dnn_write_later(&job, &hipify_dnn_one, beta, c, c_data, CUDNN_TENSOR_NCHW);
  if (!is_in_place) HIPIFY_DNN_RUN(&job, hipMemsetAsync(sum.data, 0, hipify_dnn_bytes(c), handle->stream));
  HIPIFY_DNN_DO(&job, miopenOpTensor(handle->miopen, miopenTensorOpAdd, &hipify_dnn_one, sum.tensor, sum.data, alpha, term.tensor, term.data,
                                     &hipify_dnn_zero, sum.tensor, sum.data));
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnOpTensor(cudnnHandle_t handle, cudnnOpTensorDescriptor_t how, const void* alpha_a, cudnnTensorDescriptor_t a, const void* a_data,
                              const void* alpha_b, cudnnTensorDescriptor_t b, const void* b_data, const void* beta, cudnnTensorDescriptor_t c, void* c_data) {
  static const miopenTensorOp_t operations[] = {miopenTensorOpAdd, miopenTensorOpMul, miopenTensorOpMin, miopenTensorOpMax};
  HIPIFY_DNN_REQUIRE(handle && how && alpha_a && alpha_b && a && b && c);
  if (how->operation > CUDNN_OP_TENSOR_MAX || !hipify_dnn_is_alike(a, c) || !hipify_dnn_broadcasts(b, c)) return CUDNN_STATUS_NOT_SUPPORTED;
  hipify_dnn_job job = hipify_dnn_begin(handle);
  const hipify_dnn_operand left = hipify_dnn_read(&job, a, a_data, CUDNN_TENSOR_NCHW), right = hipify_dnn_read(&job, b, b_data, CUDNN_TENSOR_NCHW);
  const hipify_dnn_operand made = hipify_dnn_write_later(&job, &hipify_dnn_one, beta, c, c_data, CUDNN_TENSOR_NCHW);
  // Some of MIOpen's kernels multiply what is there by 0, which keeps a NaN.
  HIPIFY_DNN_RUN(&job, hipMemsetAsync(made.data, 0, hipify_dnn_bytes(c), handle->stream));
  HIPIFY_DNN_DO(&job, miopenOpTensor(handle->miopen, operations[how->operation], alpha_a, left.tensor, left.data, alpha_b, right.tensor, right.data,
                                     &hipify_dnn_zero, made.tensor, made.data));
  return hipify_dnn_end(&job);
}
#endif
