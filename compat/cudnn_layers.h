// cuDNN's activation, softmax, pooling, normalisation and dropout, on MIOpen.
#if HIPIFY_AMD
typedef enum { CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG } cudnnSoftmaxAlgorithm_t;
typedef enum { CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL } cudnnSoftmaxMode_t;
typedef enum { CUDNN_LRN_CROSS_CHANNEL_DIM1 } cudnnLRNMode_t;

// MIOpen's `tanh` has two factors. Its plain ReLU multiplies, and so keeps a NaN, which the clipped one drops.
static inline miopenActivationDescriptor_t hipify_dnn_activation(hipify_dnn_job* job, cudnnActivationDescriptor_t how) {
  static const miopenActivationMode_t modes[] = {miopenActivationLOGISTIC, miopenActivationRELU, miopenActivationTANH, miopenActivationCLIPPEDRELU,
                                                 miopenActivationELU, miopenActivationPASTHRU};
  const bool drops_nans = how->mode == CUDNN_ACTIVATION_RELU && how->nans == CUDNN_NOT_PROPAGATE_NAN;
  const double alpha = drops_nans ? __builtin_huge_val() : how->mode == CUDNN_ACTIVATION_TANH ? 1 : how->coefficient;
  miopenActivationDescriptor_t made = NULL;
  hipify_dnn_check(job, how->mode <= CUDNN_ACTIVATION_IDENTITY, CUDNN_STATUS_NOT_SUPPORTED);
  HIPIFY_DNN_DO(job, miopenCreateActivationDescriptor(&made));
  HIPIFY_DNN_DO(job, miopenSetActivationDescriptor(made, drops_nans ? miopenActivationCLIPPEDRELU : modes[how->mode], alpha, 1, 1));
  return made;
}

HIPIFY_DNN_CALL cudnnActivationForward(cudnnHandle_t handle, cudnnActivationDescriptor_t how, const void* alpha, cudnnTensorDescriptor_t x,
                                       const void* x_data, const void* beta, cudnnTensorDescriptor_t y, void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && how && hipify_dnn_is_alike(x, y));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  miopenActivationDescriptor_t layer = hipify_dnn_activation(&job, how);
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, alpha, beta, y, y_data);
  HIPIFY_DNN_DO(&job, miopenActivationForward(handle->miopen, layer, &hipify_dnn_one, all, in, &hipify_dnn_zero, all, out));
  if (layer) miopenDestroyActivationDescriptor(layer);
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnActivationBackward(cudnnHandle_t handle, cudnnActivationDescriptor_t how, const void* alpha, cudnnTensorDescriptor_t y,
                                        const void* y_data, cudnnTensorDescriptor_t dy, const void* dy_data, cudnnTensorDescriptor_t x, const void* x_data,
                                        const void* beta, cudnnTensorDescriptor_t dx, void* dx_data) {
  HIPIFY_DNN_REQUIRE(handle && how && hipify_dnn_is_alike(x, y) && hipify_dnn_is_alike(x, dy) && hipify_dnn_is_alike(x, dx));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  miopenActivationDescriptor_t layer = hipify_dnn_activation(&job, how);
  void *result = hipify_dnn_input(&job, y, y_data), *slope = hipify_dnn_input(&job, dy, dy_data), *in = hipify_dnn_input(&job, x, x_data);
  void* out = hipify_dnn_output(&job, alpha, beta, dx, dx_data);
  HIPIFY_DNN_DO(&job, miopenActivationBackward(handle->miopen, layer, &hipify_dnn_one, all, result, all, slope, all, in, &hipify_dnn_zero, all, out));
  if (layer) miopenDestroyActivationDescriptor(layer);
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm, cudnnSoftmaxMode_t mode, const void* alpha,
                                    cudnnTensorDescriptor_t x, const void* x_data, const void* beta, cudnnTensorDescriptor_t y, void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_is_alike(x, y));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, alpha, beta, y, y_data);
  HIPIFY_DNN_DO(&job, miopenSoftmaxForward_V2(handle->miopen, &hipify_dnn_one, all, in, &hipify_dnn_zero, all, out, (miopenSoftmaxAlgorithm_t)algorithm,
                                              (miopenSoftmaxMode_t)mode));
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t algorithm, cudnnSoftmaxMode_t mode, const void* alpha,
                                     cudnnTensorDescriptor_t y, const void* y_data, cudnnTensorDescriptor_t dy, const void* dy_data, const void* beta,
                                     cudnnTensorDescriptor_t dx, void* dx_data) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_is_alike(y, dy) && hipify_dnn_is_alike(y, dx));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*y));
  void *result = hipify_dnn_input(&job, y, y_data), *slope = hipify_dnn_input(&job, dy, dy_data), *out = hipify_dnn_output(&job, alpha, beta, dx, dx_data);
  HIPIFY_DNN_DO(&job, miopenSoftmaxBackward_V2(handle->miopen, &hipify_dnn_one, all, result, all, slope, &hipify_dnn_zero, all, out,
                                               (miopenSoftmaxAlgorithm_t)algorithm, (miopenSoftmaxMode_t)mode));
  return hipify_dnn_end(&job);
}

// MIOpen's default index has 8 bits, and in three dimensions it only counts through the whole image.
static inline miopenPoolingDescriptor_t hipify_dnn_pooling(hipify_dnn_job* job, cudnnPoolingDescriptor_t how, cudnnTensorDescriptor_t x, cudnnTensorDescriptor_t y) {
  static const miopenPoolingMode_t modes[] = {miopenPoolingMax, miopenPoolingAverageInclusive, miopenPoolingAverage, miopenPoolingMax};
  miopenPoolingDescriptor_t made = NULL;
  hipify_dnn_shape expected = *x;
  job->status = cudnnGetPoolingNdForwardOutputDim(how, x, x->rank, expected.lengths);
  hipify_dnn_check(job, hipify_dnn_is_alike(&expected, y) && how->mode <= CUDNN_POOLING_MAX_DETERMINISTIC, CUDNN_STATUS_NOT_SUPPORTED);
  HIPIFY_DNN_DO(job, miopenCreatePoolingDescriptor(&made));
  HIPIFY_DNN_DO(job, miopenSetNdPoolingDescriptor(made, modes[how->mode], how->rank, how->window, how->pads, how->strides));
  HIPIFY_DNN_DO(job, miopenSetPoolingIndexType(made, miopenIndexUint32));
  HIPIFY_DNN_DO(job, miopenSetPoolingWorkSpaceIndexMode(made, miopenPoolingWorkspaceIndexImage));
  return made;
}

HIPIFY_DNN_CALL cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t how, const void* alpha, cudnnTensorDescriptor_t x, const void* x_data,
                                    const void* beta, cudnnTensorDescriptor_t y, void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && how && x && y);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenPoolingDescriptor_t layer = hipify_dnn_pooling(&job, how, x, y);
  const hipify_dnn_operand in = hipify_dnn_read(&job, x, x_data, CUDNN_TENSOR_NCHW), out = hipify_dnn_write(&job, alpha, beta, y, y_data, CUDNN_TENSOR_NCHW);
  HIPIFY_DNN_DO(&job, miopenPoolingForward(handle->miopen, layer, &hipify_dnn_one, in.tensor, in.data, &hipify_dnn_zero, out.tensor, out.data, false, NULL, 0));
  if (layer) miopenDestroyPoolingDescriptor(layer);
  return hipify_dnn_end(&job);
}

// MIOpen needs the places of the maxima, which only its forward pass gives. An average needs neither `x` nor `y`, which may be null.
HIPIFY_DNN_CALL cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t how, const void* alpha, cudnnTensorDescriptor_t y, const void* y_data,
                                     cudnnTensorDescriptor_t dy, const void* dy_data, cudnnTensorDescriptor_t x, const void* x_data, const void* beta,
                                     cudnnTensorDescriptor_t dx, void* dx_data) {
  HIPIFY_DNN_REQUIRE(handle && how && dy && dx);
  const bool is_max = how->mode == CUDNN_POOLING_MAX || how->mode == CUDNN_POOLING_MAX_DETERMINISTIC;
  HIPIFY_DNN_REQUIRE(!is_max || (y_data && hipify_dnn_is_alike(x, dx) && hipify_dnn_is_alike(y, dy)));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenPoolingDescriptor_t layer = hipify_dnn_pooling(&job, how, dx, dy);
  const hipify_dnn_operand slope = hipify_dnn_read(&job, dy, dy_data, CUDNN_TENSOR_NCHW), out = hipify_dnn_write(&job, alpha, beta, dx, dx_data, CUDNN_TENSOR_NCHW);
  const hipify_dnn_operand in = is_max ? hipify_dnn_read(&job, x, x_data, CUDNN_TENSOR_NCHW) : out, result = is_max ? hipify_dnn_spare(&job, y, CUDNN_TENSOR_NCHW) : slope;
  size_t size = 0;
  if (is_max) HIPIFY_DNN_DO(&job, miopenPoolingGetWorkSpaceSizeV2(layer, result.tensor, &size));
  void* places = hipify_dnn_buffer(&job, size);
  if (is_max) HIPIFY_DNN_DO(&job, miopenPoolingForward(handle->miopen, layer, &hipify_dnn_one, in.tensor, in.data, &hipify_dnn_zero, result.tensor, result.data, true, places, size));
  HIPIFY_DNN_DO(&job, miopenPoolingBackward(handle->miopen, layer, &hipify_dnn_one, result.tensor, result.data, slope.tensor, slope.data, in.tensor, in.data,
                                            &hipify_dnn_zero, out.tensor, out.data, places));
  if (layer) miopenDestroyPoolingDescriptor(layer);
  return hipify_dnn_end(&job);
}

// MIOpen's kernels read half a window of channels without a test.
static inline miopenLRNDescriptor_t hipify_dnn_response(hipify_dnn_job* job, cudnnLRNDescriptor_t how, cudnnTensorDescriptor_t x) {
  miopenLRNDescriptor_t made = NULL;
  hipify_dnn_check(job, x->rank >= 4 && (unsigned)x->lengths[1] >= how->width / 2, CUDNN_STATUS_NOT_SUPPORTED);
  HIPIFY_DNN_DO(job, miopenCreateLRNDescriptor(&made));
  HIPIFY_DNN_DO(job, miopenSetLRNDescriptor(made, miopenLRNCrossChannel, how->width, how->alpha, how->beta, how->k));
  return made;
}

HIPIFY_DNN_CALL cudnnLRNCrossChannelForward(cudnnHandle_t handle, cudnnLRNDescriptor_t how, cudnnLRNMode_t mode, const void* alpha, cudnnTensorDescriptor_t x,
                                            const void* x_data, const void* beta, cudnnTensorDescriptor_t y, void* y_data) {
  HIPIFY_DNN_REQUIRE(handle && how && mode == CUDNN_LRN_CROSS_CHANNEL_DIM1 && hipify_dnn_is_alike(x, y));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  miopenLRNDescriptor_t layer = hipify_dnn_response(&job, how, x);
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, alpha, beta, y, y_data);
  HIPIFY_DNN_DO(&job, miopenLRNForward(handle->miopen, layer, &hipify_dnn_one, all, in, &hipify_dnn_zero, all, out, false, NULL));
  if (layer) miopenDestroyLRNDescriptor(layer);
  return hipify_dnn_end(&job);
}

// MIOpen needs the divisors that its forward pass saves.
HIPIFY_DNN_CALL cudnnLRNCrossChannelBackward(cudnnHandle_t handle, cudnnLRNDescriptor_t how, cudnnLRNMode_t mode, const void* alpha, cudnnTensorDescriptor_t y,
                                             const void* y_data, cudnnTensorDescriptor_t dy, const void* dy_data, cudnnTensorDescriptor_t x,
                                             const void* x_data, const void* beta, cudnnTensorDescriptor_t dx, void* dx_data) {
  HIPIFY_DNN_REQUIRE(handle && how && mode == CUDNN_LRN_CROSS_CHANNEL_DIM1 && y_data);
  HIPIFY_DNN_REQUIRE(hipify_dnn_is_alike(x, y) && hipify_dnn_is_alike(x, dy) && hipify_dnn_is_alike(x, dx));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  miopenLRNDescriptor_t layer = hipify_dnn_response(&job, how, x);
  void *in = hipify_dnn_input(&job, x, x_data), *slope = hipify_dnn_input(&job, dy, dy_data), *out = hipify_dnn_output(&job, alpha, beta, dx, dx_data);
  size_t size = 0;
  HIPIFY_DNN_DO(&job, miopenLRNGetWorkSpaceSize(all, &size));
  void *divisors = hipify_dnn_buffer(&job, size), *result = hipify_dnn_buffer(&job, hipify_dnn_bytes(y));
  HIPIFY_DNN_DO(&job, miopenLRNForward(handle->miopen, layer, &hipify_dnn_one, all, in, &hipify_dnn_zero, all, result, true, divisors));
  HIPIFY_DNN_DO(&job, miopenLRNBackward(handle->miopen, layer, &hipify_dnn_one, all, result, all, slope, all, in, &hipify_dnn_zero, all, out, divisors));
  if (layer) miopenDestroyLRNDescriptor(layer);
  return hipify_dnn_end(&job);
}

// Describes the scales, biases, means and variances.
static inline miopenTensorDescriptor_t hipify_dnn_statistics(hipify_dnn_job* job, cudnnBatchNormMode_t mode, cudnnTensorDescriptor_t x, cudnnTensorDescriptor_t given) {
  hipify_dnn_shape derived = *x;
  job->status = cudnnDeriveBNTensorDescriptor(&derived, x, mode);
  hipify_dnn_check(job, hipify_dnn_is_alike(&derived, given), CUDNN_STATUS_BAD_PARAM);
  hipify_dnn_check(job, job->status != CUDNN_STATUS_SUCCESS || hipify_dnn_is_packed(given, CUDNN_TENSOR_NCHW), CUDNN_STATUS_NOT_SUPPORTED);
  return hipify_dnn_describe(job, hipify_dnn_image(derived));
}

#define HIPIFY_DNN_NORM_MODE(mode) ((mode) == CUDNN_BATCHNORM_PER_ACTIVATION ? miopenBNPerActivation : miopenBNSpatial)
#define HIPIFY_DNN_MUTABLE(pointer) ((void*)(uintptr_t)(pointer))

HIPIFY_DNN_CALL cudnnBatchNormalizationForwardTraining(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta,
                                                       cudnnTensorDescriptor_t x, const void* x_data, cudnnTensorDescriptor_t y, void* y_data,
                                                       cudnnTensorDescriptor_t statistics, const void* scale, const void* bias, double factor,
                                                       void* running_mean, void* running_variance, double epsilon, void* saved_mean, void* saved_inverse) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_is_alike(x, y) && scale && bias && !running_mean == !running_variance && !saved_mean == !saved_inverse);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t each = hipify_dnn_statistics(&job, mode, x, statistics), all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, alpha, beta, y, y_data);
  float one = 1, zero = 0;
  HIPIFY_DNN_DO(&job, miopenBatchNormalizationForwardTraining(handle->miopen, HIPIFY_DNN_NORM_MODE(mode), &one, &zero, all, in, all, out, each,
                                                              HIPIFY_DNN_MUTABLE(scale), HIPIFY_DNN_MUTABLE(bias), factor, running_mean, running_variance,
                                                              epsilon, saved_mean, saved_inverse));
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnBatchNormalizationForwardInference(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta,
                                                        cudnnTensorDescriptor_t x, const void* x_data, cudnnTensorDescriptor_t y, void* y_data,
                                                        cudnnTensorDescriptor_t statistics, const void* scale, const void* bias, const void* mean,
                                                        const void* variance, double epsilon) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_is_alike(x, y) && scale && bias && mean && variance);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t each = hipify_dnn_statistics(&job, mode, x, statistics), all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, alpha, beta, y, y_data);
  float one = 1, zero = 0;
  HIPIFY_DNN_DO(&job, miopenBatchNormalizationForwardInference(handle->miopen, HIPIFY_DNN_NORM_MODE(mode), &one, &zero, all, in, all, out, each,
                                                               HIPIFY_DNN_MUTABLE(scale), HIPIFY_DNN_MUTABLE(bias), HIPIFY_DNN_MUTABLE(mean),
                                                               HIPIFY_DNN_MUTABLE(variance), epsilon));
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnBatchNormalizationBackward(cudnnHandle_t handle, cudnnBatchNormMode_t mode, const void* alpha, const void* beta, const void* alpha_each,
                                                const void* beta_each, cudnnTensorDescriptor_t x, const void* x_data, cudnnTensorDescriptor_t dy,
                                                const void* dy_data, cudnnTensorDescriptor_t dx, void* dx_data, cudnnTensorDescriptor_t statistics,
                                                const void* scale, void* d_scale, void* d_bias, double epsilon, const void* saved_mean, const void* saved_inverse) {
  HIPIFY_DNN_REQUIRE(handle && hipify_dnn_is_alike(x, dy) && hipify_dnn_is_alike(x, dx) && statistics && scale && !saved_mean == !saved_inverse);
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t each = hipify_dnn_statistics(&job, mode, x, statistics), all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  void *in = hipify_dnn_input(&job, x, x_data), *slope = hipify_dnn_input(&job, dy, dy_data), *out = hipify_dnn_output(&job, alpha, beta, dx, dx_data);
  void *scales = hipify_dnn_output(&job, alpha_each, beta_each, statistics, d_scale), *biases = hipify_dnn_output(&job, alpha_each, beta_each, statistics, d_bias);
  HIPIFY_DNN_DO(&job, miopenBatchNormalizationBackward(handle->miopen, HIPIFY_DNN_NORM_MODE(mode), &hipify_dnn_one, &hipify_dnn_zero, &hipify_dnn_one,
                                                       &hipify_dnn_zero, all, in, all, slope, all, out, each, scale, scales, biases, epsilon, saved_mean, saved_inverse));
  return hipify_dnn_end(&job);
}

// MIOpen never advances its generators, and would drop the same elements in every call. So the states start with a count of
// the calls, from which each gets a seed of its own.
enum { HIPIFY_DNN_COUNT_SIZE = 256 };

HIPIFY_DNN_CALL cudnnDropoutGetStatesSize(cudnnHandle_t handle, size_t* size) {
  HIPIFY_DNN_REQUIRE(handle && size);
  const cudnnStatus_t status = hipify_dnn_status(miopenDropoutGetStatesSize(handle->miopen, size));
  *size += HIPIFY_DNN_COUNT_SIZE;
  return status;
}

HIPIFY_DNN_CALL cudnnDropoutGetReserveSpaceSize(cudnnTensorDescriptor_t x, size_t* size) HIPIFY_DNN_ASSIGN(x && size, *size = hipify_dnn_count(x))

HIPIFY_DNN_CALL cudnnRestoreDropoutDescriptor(cudnnDropoutDescriptor_t it, cudnnHandle_t handle, float rate, void* states, size_t size, unsigned long long seed) {
  size_t needed = 0;
  HIPIFY_DNN_REQUIRE(it && rate >= 0 && rate <= 1 && cudnnDropoutGetStatesSize(handle, &needed) == CUDNN_STATUS_SUCCESS);
  if (states && size < needed) return CUDNN_STATUS_INVALID_VALUE;
  it->rate = rate;
  if (states) it->states = states, it->size = needed, it->seed = seed;
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t it, cudnnHandle_t handle, float rate, void* states, size_t size, unsigned long long seed) {
  hipify_dnn_job job = hipify_dnn_begin(handle);
  job.status = cudnnRestoreDropoutDescriptor(it, handle, rate, states, size, seed);
  if (states) HIPIFY_DNN_RUN(&job, hipMemsetAsync(states, 0, HIPIFY_DNN_COUNT_SIZE, handle->stream));
  return job.status;
}

HIPIFY_DNN_CALL cudnnGetDropoutDescriptor(cudnnDropoutDescriptor_t it, cudnnHandle_t handle, float* rate, void** states, unsigned long long* seed)
    HIPIFY_DNN_ASSIGN(it && handle && rate && states && seed, *rate = it->rate, *states = it->states, *seed = it->seed)

HIPIFY_DNN_CALL hipify_dnn_drop(bool is_forward, cudnnHandle_t handle, cudnnDropoutDescriptor_t how, cudnnTensorDescriptor_t x, const void* x_data,
                                cudnnTensorDescriptor_t y, void* y_data, void* mask, size_t mask_size) {
  HIPIFY_DNN_REQUIRE(handle && how && how->states && hipify_dnn_is_alike(x, y) && mask && mask_size >= hipify_dnn_count(x));
  hipify_dnn_job job = hipify_dnn_begin(handle);
  miopenTensorDescriptor_t all = hipify_dnn_describe(&job, hipify_dnn_image(*x));
  void *in = hipify_dnn_input(&job, x, x_data), *out = hipify_dnn_output(&job, &hipify_dnn_one, &hipify_dnn_zero, y, y_data);
  void* generators = (char*)how->states + HIPIFY_DNN_COUNT_SIZE;
  const size_t size = how->size - HIPIFY_DNN_COUNT_SIZE;
  miopenDropoutDescriptor_t layer = NULL;
  HIPIFY_DNN_DO(&job, miopenCreateDropoutDescriptor(&layer));
  if (is_forward) {
    uint32_t calls = 0;
    HIPIFY_DNN_RUN(&job, hipMemcpyAsync(&calls, how->states, sizeof calls, hipMemcpyDeviceToHost, handle->stream));
    HIPIFY_DNN_RUN(&job, hipStreamSynchronize(handle->stream));
    HIPIFY_DNN_RUN(&job, hipMemsetD32Async(how->states, (int)(calls + 1), 1, handle->stream));
    const unsigned long long seed = how->seed + calls * 0x9e3779b97f4a7c15ull;
    HIPIFY_DNN_DO(&job, miopenSetDropoutDescriptor(layer, handle->miopen, how->rate, generators, size, seed, false, false, MIOPEN_RNG_PSEUDO_XORWOW));
    HIPIFY_DNN_DO(&job, miopenDropoutForward(handle->miopen, layer, all, all, in, all, out, mask, mask_size));
  } else {
    HIPIFY_DNN_DO(&job, miopenRestoreDropoutDescriptor(layer, handle->miopen, how->rate, generators, size, how->seed, true, false, MIOPEN_RNG_PSEUDO_XORWOW));
    HIPIFY_DNN_DO(&job, miopenDropoutBackward(handle->miopen, layer, all, all, in, all, out, mask, mask_size));
  }
  if (layer) miopenDestroyDropoutDescriptor(layer);
  return hipify_dnn_end(&job);
}

HIPIFY_DNN_CALL cudnnDropoutForward(cudnnHandle_t handle, cudnnDropoutDescriptor_t how, cudnnTensorDescriptor_t x, const void* x_data, cudnnTensorDescriptor_t y,
                                    void* y_data, void* mask, size_t mask_size) {
  return hipify_dnn_drop(true, handle, how, x, x_data, y, y_data, mask, mask_size);
}

HIPIFY_DNN_CALL cudnnDropoutBackward(cudnnHandle_t handle, cudnnDropoutDescriptor_t how, cudnnTensorDescriptor_t dy, const void* dy_data,
                                     cudnnTensorDescriptor_t dx, void* dx_data, void* mask, size_t mask_size) {
  return hipify_dnn_drop(false, handle, how, dy, dy_data, dx, dx_data, mask, mask_size);
}
#endif
