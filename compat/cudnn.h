// cuDNN's convolutions, on MIOpen.
//
// MIOpen runs a convolution only after a search with the same handle, which picks the algorithm and its workspace. So each
// problem is searched at its first call, the workspace is the handle's, and callers are told that they need none.
#if HIPIFY_AMD
typedef enum {
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, CUDNN_CONVOLUTION_FWD_ALGO_GEMM,
  CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, CUDNN_CONVOLUTION_FWD_ALGO_FFT, CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD,
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_FWD_ALGO_COUNT
} cudnnConvolutionFwdAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT, CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD, CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT
} cudnnConvolutionBwdDataAlgo_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING,
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT
} cudnnConvolutionBwdFilterAlgo_t;
// These three, and the calls that take them, are from version 7.
typedef enum { CUDNN_CONVOLUTION_FWD_NO_WORKSPACE, CUDNN_CONVOLUTION_FWD_PREFER_FASTEST, CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT } cudnnConvolutionFwdPreference_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_DATA_NO_WORKSPACE, CUDNN_CONVOLUTION_BWD_DATA_PREFER_FASTEST, CUDNN_CONVOLUTION_BWD_DATA_SPECIFY_WORKSPACE_LIMIT
} cudnnConvolutionBwdDataPreference_t;
typedef enum {
  CUDNN_CONVOLUTION_BWD_FILTER_NO_WORKSPACE, CUDNN_CONVOLUTION_BWD_FILTER_PREFER_FASTEST, CUDNN_CONVOLUTION_BWD_FILTER_SPECIFY_WORKSPACE_LIMIT
} cudnnConvolutionBwdFilterPreference_t;

typedef enum { HIPIFY_DNN_TO_Y, HIPIFY_DNN_TO_X, HIPIFY_DNN_TO_W } hipify_dnn_direction;
typedef struct { hipify_dnn_direction direction; miopenConvolutionDescriptor_t how; hipify_dnn_operand x, w, y; } hipify_dnn_problem;

static inline bool hipify_dnn_fits(cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, cudnnConvolutionDescriptor_t how, cudnnTensorDescriptor_t y) {
  if (!x || !y) return false;
  hipify_dnn_shape expected = *x;
  expected.type = y->type;
  return cudnnGetConvolutionNdForwardOutputDim(how, x, w, x->rank, expected.lengths) == CUDNN_STATUS_SUCCESS && hipify_dnn_is_alike(&expected, y) &&
         w->tensor.lengths[0] % how->groups == 0;
}

// The search writes to the result's place.
static inline void hipify_dnn_search_for(hipify_dnn_job* job, const hipify_dnn_problem* it, miopenConvAlgoPerf_t* best) {
  miopenHandle_t handle = job->handle->miopen;
  const hipify_dnn_operand x = it->x, w = it->w, y = it->y;
  size_t size = 0;
  void* room = NULL;
  int count = 0;
  HIPIFY_DNN_DO(job, it->direction == HIPIFY_DNN_TO_Y   ? miopenConvolutionForwardGetWorkSpaceSize(handle, w.tensor, x.tensor, it->how, y.tensor, &size)
                     : it->direction == HIPIFY_DNN_TO_X ? miopenConvolutionBackwardDataGetWorkSpaceSize(handle, y.tensor, w.tensor, it->how, x.tensor, &size)
                                                        : miopenConvolutionBackwardWeightsGetWorkSpaceSize(handle, y.tensor, x.tensor, it->how, w.tensor, &size));
  // With no room for the greediest algorithm, MIOpen picks among those that need none.
  if (size > 0 && hipMalloc(&room, size) != hipSuccess) (void)!hipGetLastError(), room = NULL, size = 0;
  HIPIFY_DNN_DO(job, it->direction == HIPIFY_DNN_TO_Y
                         ? miopenFindConvolutionForwardAlgorithm(handle, x.tensor, x.data, w.tensor, w.data, it->how, y.tensor, y.data, 1, &count, best, room, size, false)
                     : it->direction == HIPIFY_DNN_TO_X
                         ? miopenFindConvolutionBackwardDataAlgorithm(handle, y.tensor, y.data, w.tensor, w.data, it->how, x.tensor, x.data, 1, &count, best, room, size, false)
                         : miopenFindConvolutionBackwardWeightsAlgorithm(handle, y.tensor, y.data, x.tensor, x.data, it->how, w.tensor, w.data, 1, &count, best, room, size, false));
  if (room) (void)!hipFree(room);
  hipify_dnn_check(job, count > 0, CUDNN_STATUS_NOT_SUPPORTED);
}

// `key` tells this problem from all others.
static inline void hipify_dnn_solve(hipify_dnn_job* job, const hipify_dnn_problem* it, struct hipify_dnn_search* key) {
  struct hipify_dnn_search* known = job->handle->searches;
  while (known && memcmp(known->problem, key->problem, sizeof key->problem) != 0) known = known->next;
  if (!known) {
    hipify_dnn_search_for(job, it, &key->best);
    known = job->status == CUDNN_STATUS_SUCCESS ? (struct hipify_dnn_search*)malloc(sizeof *known) : NULL;
    if (!hipify_dnn_check(job, known != NULL, CUDNN_STATUS_ALLOC_FAILED)) return;
    *known = *key, known->next = job->handle->searches, job->handle->searches = known;
  }
  miopenHandle_t handle = job->handle->miopen;
  const hipify_dnn_operand x = it->x, w = it->w, y = it->y;
  const miopenConvAlgoPerf_t best = known->best;
  const float *one = &hipify_dnn_one, *zero = &hipify_dnn_zero;
  void* room = hipify_dnn_buffer(job, best.memory);
  HIPIFY_DNN_DO(job, it->direction == HIPIFY_DNN_TO_Y
                         ? miopenConvolutionForward(handle, one, x.tensor, x.data, w.tensor, w.data, it->how, best.fwd_algo, zero, y.tensor, y.data, room, best.memory)
                     : it->direction == HIPIFY_DNN_TO_X
                         ? miopenConvolutionBackwardData(handle, one, y.tensor, y.data, w.tensor, w.data, it->how, best.bwd_data_algo, zero, x.tensor, x.data, room, best.memory)
                         : miopenConvolutionBackwardWeights(handle, one, y.tensor, y.data, x.tensor, x.data, it->how, best.bwd_weights_algo, zero, w.tensor, w.data, room, best.memory));
}

// MIOpen only correlates. A true convolution is that with each filter's taps in reverse, which are copied one by one.
static inline void hipify_dnn_reverse(hipify_dnn_job* job, const hipify_dnn_shape* w, hipify_dnn_operand from, hipify_dnn_operand to) {
  const size_t size = hipify_dnn_element_size(w->type), filters = (size_t)w->lengths[0] * (size_t)w->lengths[1], pitch = hipify_dnn_bytes(w) / filters;
  for (size_t at = 0; at < pitch; at += size)
    HIPIFY_DNN_RUN(job, hipMemcpy2DAsync((char*)to.data + at, pitch, (char*)from.data + pitch - size - at, pitch, size, filters, hipMemcpyDeviceToDevice, job->handle->stream));
}

HIPIFY_DNN_CALL hipify_dnn_convolve(hipify_dnn_direction direction, bool is_deterministic, cudnnHandle_t handle, const void* alpha, const void* beta,
                                    cudnnTensorDescriptor_t x, const void* x_data, cudnnFilterDescriptor_t filter, const void* w_data,
                                    cudnnConvolutionDescriptor_t how, cudnnTensorDescriptor_t y, const void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_fits(x, filter, how, y));
  const hipify_dnn_shape* shapes[] = {y, x, &filter->tensor};
  const void* data[] = {y_data, x_data, w_data};
  if (how->rank < 2 || x->type != y->type || x->type != filter->tensor.type || how->type == CUDNN_DATA_DOUBLE) return CUDNN_STATUS_NOT_SUPPORTED;
  const bool reverses = how->mode == CUDNN_CONVOLUTION;
  const cudnnTensorFormat_t format = reverses ? CUDNN_TENSOR_NCHW : filter->format;
  hipify_dnn_job job = hipify_dnn_begin(handle);
  hipify_dnn_operand operands[3];
  for (int index = 0; index < 3; ++index)
    operands[index] = index == (int)direction ? hipify_dnn_write(&job, alpha, beta, shapes[index], HIPIFY_DNN_MUTABLE(data[index]), format)
                                              : hipify_dnn_read(&job, shapes[index], data[index], format);
  hipify_dnn_problem problem = {direction, NULL, operands[1], reverses ? hipify_dnn_spare(&job, shapes[2], format) : operands[2], operands[0]};
  HIPIFY_DNN_DO(&job, miopenCreateConvolutionDescriptor(&problem.how));
  HIPIFY_DNN_DO(&job, miopenInitConvolutionNdDescriptor(problem.how, how->rank, how->pads, how->strides, how->dilations, miopenConvolution));
  HIPIFY_DNN_DO(&job, miopenSetConvolutionGroupCount(problem.how, how->groups));
  HIPIFY_DNN_DO(&job, miopenSetConvolutionAttribute(problem.how, MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC, is_deterministic));
  // Without this, gfx90a's backward passes trade a half's precision for range.
  HIPIFY_DNN_DO(&job, miopenSetConvolutionAttribute(problem.how, MIOPEN_CONVOLUTION_ATTRIB_FP16_ALT_IMPL, 0));
  struct hipify_dnn_search key;
  memset(&key, 0, sizeof key);
  int* next = key.problem;
  *next++ = (int)direction, *next++ = is_deterministic, *next++ = (int)format, *next++ = (int)x->type, *next++ = how->groups;
  for (int axis = 0; axis < x->rank; ++axis) *next++ = x->lengths[axis], *next++ = shapes[2]->lengths[axis];
  for (int axis = 0; axis < how->rank; ++axis) *next++ = how->pads[axis], *next++ = how->strides[axis], *next++ = how->dilations[axis];
  if (reverses && direction != HIPIFY_DNN_TO_W) hipify_dnn_reverse(&job, shapes[2], operands[2], problem.w);
  hipify_dnn_solve(&job, &problem, &key);
  if (reverses && direction == HIPIFY_DNN_TO_W) hipify_dnn_reverse(&job, shapes[2], problem.w, operands[2]);
  if (problem.how) miopenDestroyConvolutionDescriptor(problem.how);
  return hipify_dnn_end(&job);
}

// An algorithm only says whether the result must be the same in every run.
HIPIFY_DNN_CALL cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x, const void* x_data, cudnnFilterDescriptor_t w,
                                        const void* w_data, cudnnConvolutionDescriptor_t how, cudnnConvolutionFwdAlgo_t algorithm, void* room, size_t size,
                                        const void* beta, cudnnTensorDescriptor_t y, void* y_data) {
  (void)room, (void)size;
  return hipify_dnn_convolve(HIPIFY_DNN_TO_Y, algorithm == CUDNN_CONVOLUTION_FWD_ALGO_DIRECT, handle, alpha, beta, x, x_data, w, w_data, how, y, y_data);
}

HIPIFY_DNN_CALL cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha, cudnnFilterDescriptor_t w, const void* w_data, cudnnTensorDescriptor_t dy,
                                             const void* dy_data, cudnnConvolutionDescriptor_t how, cudnnConvolutionBwdDataAlgo_t algorithm, void* room,
                                             size_t size, const void* beta, cudnnTensorDescriptor_t dx, void* dx_data) {
  (void)room, (void)size;
  return hipify_dnn_convolve(HIPIFY_DNN_TO_X, algorithm == CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, handle, alpha, beta, dx, dx_data, w, w_data, how, dy, dy_data);
}

HIPIFY_DNN_CALL cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x, const void* x_data, cudnnTensorDescriptor_t dy,
                                               const void* dy_data, cudnnConvolutionDescriptor_t how, cudnnConvolutionBwdFilterAlgo_t algorithm, void* room,
                                               size_t size, const void* beta, cudnnFilterDescriptor_t dw, void* dw_data) {
  (void)room, (void)size;
  return hipify_dnn_convolve(HIPIFY_DNN_TO_W, algorithm == CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1, handle, alpha, beta, x, x_data, dw, dw_data, how, dy, dy_data);
}

HIPIFY_DNN_CALL cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t dy, const void* dy_data, const void* beta,
                                             cudnnTensorDescriptor_t db, void* db_data) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_broadcasts(db, dy) && db->lengths[1] == dy->lengths[1] && hipify_dnn_count(db) == (size_t)db->lengths[1]);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  const hipify_dnn_operand in = hipify_dnn_read(&job, dy, dy_data, CUDNN_TENSOR_NCHW), out = hipify_dnn_write(&job, alpha, beta, db, db_data, CUDNN_TENSOR_NCHW);
  HIPIFY_DNN_DO(&job, miopenConvolutionBackwardBias(handle->miopen, &hipify_dnn_one, in.tensor, in.data, &hipify_dnn_zero, out.tensor, out.data));
  return hipify_dnn_end(&job);
}

// y = activation(alpha * convolution + alpha_z * z + bias), where `z` may be `y`.
HIPIFY_DNN_CALL cudnnConvolutionBiasActivationForward(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t x, const void* x_data,
                                                      cudnnFilterDescriptor_t w, const void* w_data, cudnnConvolutionDescriptor_t how,
                                                      cudnnConvolutionFwdAlgo_t algorithm, void* room, size_t size, const void* alpha_z, cudnnTensorDescriptor_t z,
                                                      const void* z_data, cudnnTensorDescriptor_t bias, const void* bias_data,
                                                      cudnnActivationDescriptor_t activation, cudnnTensorDescriptor_t y, void* y_data) {
  const float *one = &hipify_dnn_one, *zero = &hipify_dnn_zero;
  cudnnStatus_t status = cudnnConvolutionForward(handle, alpha, x, x_data, w, w_data, how, algorithm, room, size, z_data == y_data ? alpha_z : zero, y, y_data);
  if (!status && z_data != y_data && !hipify_dnn_is(alpha_z, zero)) status = cudnnTransformTensor(handle, alpha_z, z, z_data, one, y, y_data);
  if (!status) status = cudnnAddTensor(handle, one, bias, bias_data, one, y, y_data);
  const bool is_done = status || (activation && activation->mode == CUDNN_ACTIVATION_IDENTITY);
  return is_done ? status : cudnnActivationForward(handle, activation, one, y, y_data, zero, y, y_data);
}

// The calls that choose an algorithm. They offer the fastest and a deterministic one, and take no time. `fits` names the descriptors in order.
#define HIPIFY_DNN_CHOICES(Pass, Short, First, Second, Third, fits, deterministic) \
  typedef struct cudnnConvolution##Short##AlgoPerfStruct { \
    cudnnConvolution##Short##Algo_t algo; cudnnStatus_t status; float time; size_t memory; cudnnDeterminism_t determinism; cudnnMathType_t mathType; int reserved[3]; \
  } cudnnConvolution##Short##AlgoPerf_t; \
  HIPIFY_DNN_CALL cudnnGetConvolution##Pass##AlgorithmMaxCount(cudnnHandle_t handle, int* count) HIPIFY_DNN_ASSIGN(handle && count, *count = 2) \
  HIPIFY_DNN_CALL cudnnGetConvolution##Pass##WorkspaceSize(cudnnHandle_t handle, First a, Second b, cudnnConvolutionDescriptor_t how, Third c, \
      cudnnConvolution##Short##Algo_t algorithm, size_t* size) HIPIFY_DNN_ASSIGN(handle && size && fits, (void)algorithm, *size = 0) \
  HIPIFY_DNN_CALL cudnnGetConvolution##Pass##Algorithm(cudnnHandle_t handle, First a, Second b, cudnnConvolutionDescriptor_t how, Third c, \
      cudnnConvolution##Short##Preference_t wish, size_t limit, cudnnConvolution##Short##Algo_t* algorithm) \
      HIPIFY_DNN_ASSIGN(handle && algorithm && fits, (void)wish, (void)limit, *algorithm = (cudnnConvolution##Short##Algo_t)0) \
  HIPIFY_DNN_CALL cudnnFindConvolution##Pass##Algorithm(cudnnHandle_t handle, First a, Second b, cudnnConvolutionDescriptor_t how, Third c, int most, \
      int* count, cudnnConvolution##Short##AlgoPerf_t* found) { \
    HIPIFY_DNN_REQUIRE(handle && count && found && most > 0 && fits); \
    *count = most < 2 ? most : 2; \
    memset(found, 0, (size_t)*count * sizeof *found); \
    found[0].mathType = how->math; \
    if (most > 1) found[1] = found[0], found[1].algo = deterministic, found[1].determinism = CUDNN_DETERMINISTIC; \
    return CUDNN_STATUS_SUCCESS; \
  } \
  HIPIFY_DNN_CALL cudnnGetConvolution##Pass##Algorithm_v7(cudnnHandle_t handle, First a, Second b, cudnnConvolutionDescriptor_t how, Third c, int most, \
      int* count, cudnnConvolution##Short##AlgoPerf_t* found) { return cudnnFindConvolution##Pass##Algorithm(handle, a, b, how, c, most, count, found); } \
  HIPIFY_DNN_CALL cudnnFindConvolution##Pass##AlgorithmEx(cudnnHandle_t handle, First a, const void* a_data, Second b, const void* b_data, \
      cudnnConvolutionDescriptor_t how, Third c, void* c_data, int most, int* count, cudnnConvolution##Short##AlgoPerf_t* found, void* room, size_t size) { \
    (void)a_data, (void)b_data, (void)c_data, (void)room, (void)size; \
    return cudnnFindConvolution##Pass##Algorithm(handle, a, b, how, c, most, count, found); \
  }
// cudnnConvolutionFwdAlgoPerf_t cudnnGetConvolutionForwardAlgorithmMaxCount cudnnGetConvolutionForwardWorkspaceSize cudnnGetConvolutionForwardAlgorithm
// cudnnFindConvolutionForwardAlgorithm cudnnGetConvolutionForwardAlgorithm_v7 cudnnFindConvolutionForwardAlgorithmEx
HIPIFY_DNN_CHOICES(Forward, Fwd, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t, hipify_dnn_fits(a, b, how, c), CUDNN_CONVOLUTION_FWD_ALGO_DIRECT)
// cudnnConvolutionBwdDataAlgoPerf_t cudnnGetConvolutionBackwardDataAlgorithmMaxCount cudnnGetConvolutionBackwardDataWorkspaceSize
// cudnnGetConvolutionBackwardDataAlgorithm cudnnFindConvolutionBackwardDataAlgorithm cudnnGetConvolutionBackwardDataAlgorithm_v7
// cudnnFindConvolutionBackwardDataAlgorithmEx
HIPIFY_DNN_CHOICES(BackwardData, BwdData, cudnnFilterDescriptor_t, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, hipify_dnn_fits(c, a, how, b),
                   CUDNN_CONVOLUTION_BWD_DATA_ALGO_1)
// cudnnConvolutionBwdFilterAlgoPerf_t cudnnGetConvolutionBackwardFilterAlgorithmMaxCount cudnnGetConvolutionBackwardFilterWorkspaceSize
// cudnnGetConvolutionBackwardFilterAlgorithm cudnnFindConvolutionBackwardFilterAlgorithm cudnnGetConvolutionBackwardFilterAlgorithm_v7
// cudnnFindConvolutionBackwardFilterAlgorithmEx
HIPIFY_DNN_CHOICES(BackwardFilter, BwdFilter, cudnnTensorDescriptor_t, cudnnTensorDescriptor_t, cudnnFilterDescriptor_t, hipify_dnn_fits(a, c, how, b),
                   CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1)
#endif
