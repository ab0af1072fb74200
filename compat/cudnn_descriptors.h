// cuDNN's types and descriptors, which are plain structs here. Its names and numbers are those of version 8.9.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define CUDNN_MAJOR 8
#define CUDNN_MINOR 9
#define CUDNN_PATCHLEVEL 7
#define CUDNN_VERSION 8907
#define CUDNNWINAPI
#define CUDNN_DIM_MAX 8
#define CUDNN_BN_MIN_EPSILON 0.0
#define CUDNN_LRN_MIN_N 1
#define CUDNN_LRN_MAX_N 16
#define CUDNN_LRN_MIN_K 1e-5
#define CUDNN_LRN_MIN_BETA 0.01

#define HIPIFY_DNN_STATUSES(X) \
  X(CUDNN_STATUS_SUCCESS) X(CUDNN_STATUS_NOT_INITIALIZED) X(CUDNN_STATUS_ALLOC_FAILED) X(CUDNN_STATUS_BAD_PARAM) \
  X(CUDNN_STATUS_INTERNAL_ERROR) X(CUDNN_STATUS_INVALID_VALUE) X(CUDNN_STATUS_ARCH_MISMATCH) X(CUDNN_STATUS_MAPPING_ERROR) \
  X(CUDNN_STATUS_EXECUTION_FAILED) X(CUDNN_STATUS_NOT_SUPPORTED) X(CUDNN_STATUS_LICENSE_ERROR) \
  X(CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING) X(CUDNN_STATUS_RUNTIME_IN_PROGRESS) X(CUDNN_STATUS_RUNTIME_FP_OVERFLOW) \
  X(CUDNN_STATUS_VERSION_MISMATCH)
#define HIPIFY_DNN_LISTED(name) name,
#define HIPIFY_DNN_SPELLED(name) case name: return #name;
typedef enum { HIPIFY_DNN_STATUSES(HIPIFY_DNN_LISTED) } cudnnStatus_t;

typedef enum {
  CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_INT8, CUDNN_DATA_INT32, CUDNN_DATA_INT8x4, CUDNN_DATA_UINT8,
  CUDNN_DATA_UINT8x4, CUDNN_DATA_INT8x32, CUDNN_DATA_BFLOAT16, CUDNN_DATA_INT64, CUDNN_DATA_BOOLEAN, CUDNN_DATA_FP8_E4M3, CUDNN_DATA_FP8_E5M2
} cudnnDataType_t;
typedef enum { CUDNN_TENSOR_NCHW, CUDNN_TENSOR_NHWC, CUDNN_TENSOR_NCHW_VECT_C } cudnnTensorFormat_t;
typedef enum { CUDNN_DEFAULT_MATH, CUDNN_TENSOR_OP_MATH, CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION, CUDNN_FMA_MATH } cudnnMathType_t;
typedef enum { CUDNN_NOT_PROPAGATE_NAN, CUDNN_PROPAGATE_NAN } cudnnNanPropagation_t;
typedef enum { CUDNN_NON_DETERMINISTIC, CUDNN_DETERMINISTIC } cudnnDeterminism_t;
typedef enum { CUDNN_CONVOLUTION, CUDNN_CROSS_CORRELATION } cudnnConvolutionMode_t;
typedef enum {
  CUDNN_ACTIVATION_SIGMOID, CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_TANH, CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_ACTIVATION_ELU,
  CUDNN_ACTIVATION_IDENTITY, CUDNN_ACTIVATION_SWISH
} cudnnActivationMode_t;
typedef enum {
  CUDNN_POOLING_MAX, CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING, CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING, CUDNN_POOLING_MAX_DETERMINISTIC
} cudnnPoolingMode_t;
typedef enum { CUDNN_OP_TENSOR_ADD, CUDNN_OP_TENSOR_MUL, CUDNN_OP_TENSOR_MIN, CUDNN_OP_TENSOR_MAX, CUDNN_OP_TENSOR_SQRT, CUDNN_OP_TENSOR_NOT } cudnnOpTensorOp_t;
typedef enum { CUDNN_BATCHNORM_PER_ACTIVATION, CUDNN_BATCHNORM_SPATIAL, CUDNN_BATCHNORM_SPATIAL_PERSISTENT } cudnnBatchNormMode_t;

// A descriptor whose rank is 0 has not been set.
struct cudnnTensorStruct { cudnnDataType_t type; int rank, lengths[CUDNN_DIM_MAX], strides[CUDNN_DIM_MAX]; };
struct cudnnFilterStruct { struct cudnnTensorStruct tensor; cudnnTensorFormat_t format; };
struct cudnnConvolutionStruct { int rank, pads[3], strides[3], dilations[3], groups; cudnnConvolutionMode_t mode; cudnnDataType_t type; cudnnMathType_t math; };
struct cudnnPoolingStruct { int rank, window[3], pads[3], strides[3]; cudnnPoolingMode_t mode; cudnnNanPropagation_t nans; };
struct cudnnActivationStruct { cudnnActivationMode_t mode; cudnnNanPropagation_t nans; double coefficient; };
struct cudnnOpTensorStruct { cudnnOpTensorOp_t operation; cudnnDataType_t type; cudnnNanPropagation_t nans; };
struct cudnnLRNStruct { unsigned width; double alpha, beta, k; };
struct cudnnDropoutStruct { float rate; void* states; size_t size; unsigned long long seed; };

#define HIPIFY_DNN_CALL static inline cudnnStatus_t
#define HIPIFY_DNN_REQUIRE(condition) if (!(condition)) return CUDNN_STATUS_BAD_PARAM
#define HIPIFY_DNN_DESCRIPTOR(Kind, start) \
  typedef struct cudnn##Kind##Struct* cudnn##Kind##Descriptor_t; \
  HIPIFY_DNN_CALL cudnnCreate##Kind##Descriptor(cudnn##Kind##Descriptor_t* made) { \
    HIPIFY_DNN_REQUIRE(made); \
    cudnn##Kind##Descriptor_t it = *made = (cudnn##Kind##Descriptor_t)calloc(1, sizeof **made); \
    if (it) start; \
    return it ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_ALLOC_FAILED; \
  } \
  HIPIFY_DNN_CALL cudnnDestroy##Kind##Descriptor(cudnn##Kind##Descriptor_t it) { free(it); return CUDNN_STATUS_SUCCESS; }
// cudnnTensorDescriptor_t cudnnCreateTensorDescriptor cudnnDestroyTensorDescriptor
HIPIFY_DNN_DESCRIPTOR(Tensor, it->rank = 0)
// cudnnFilterDescriptor_t cudnnCreateFilterDescriptor cudnnDestroyFilterDescriptor
HIPIFY_DNN_DESCRIPTOR(Filter, it->tensor.rank = 0)
// cudnnConvolutionDescriptor_t cudnnCreateConvolutionDescriptor cudnnDestroyConvolutionDescriptor
HIPIFY_DNN_DESCRIPTOR(Convolution, it->groups = 1)
// cudnnPoolingDescriptor_t cudnnCreatePoolingDescriptor cudnnDestroyPoolingDescriptor
HIPIFY_DNN_DESCRIPTOR(Pooling, it->rank = 0)
// cudnnActivationDescriptor_t cudnnCreateActivationDescriptor cudnnDestroyActivationDescriptor
HIPIFY_DNN_DESCRIPTOR(Activation, it->coefficient = 0)
// cudnnOpTensorDescriptor_t cudnnCreateOpTensorDescriptor cudnnDestroyOpTensorDescriptor
HIPIFY_DNN_DESCRIPTOR(OpTensor, it->operation = CUDNN_OP_TENSOR_ADD)
// cudnnLRNDescriptor_t cudnnCreateLRNDescriptor cudnnDestroyLRNDescriptor
HIPIFY_DNN_DESCRIPTOR(LRN, (it->width = 5, it->alpha = 1e-4, it->beta = 0.75, it->k = 2))
// cudnnDropoutDescriptor_t cudnnCreateDropoutDescriptor cudnnDestroyDropoutDescriptor
HIPIFY_DNN_DESCRIPTOR(Dropout, it->rate = 0)

static inline size_t cudnnGetVersion(void) { return CUDNN_VERSION; }
static inline size_t cudnnGetCudartVersion(void) { return 12000; }

static inline const char* cudnnGetErrorString(cudnnStatus_t status) {
  switch (status) { HIPIFY_DNN_STATUSES(HIPIFY_DNN_SPELLED) }
  return "CUDNN_UNKNOWN_STATUS";
}

static inline size_t hipify_dnn_count(const struct cudnnTensorStruct* tensor) {
  size_t count = 1;
  for (int axis = 0; axis < tensor->rank; ++axis) count *= (size_t)tensor->lengths[axis];
  return count;
}

static inline size_t hipify_dnn_element_size(cudnnDataType_t type) {
  static const unsigned char sizes[] = {4, 8, 2, 1, 4, 1, 1, 1, 1, 2, 8, 1, 1, 1};
  return sizes[type];
}

// The same lengths, with no gaps, and with the channels second or last.
static inline struct cudnnTensorStruct hipify_dnn_packed(struct cudnnTensorStruct tensor, cudnnTensorFormat_t format) {
  size_t stride = 1;
  for (int place = tensor.rank - 1; place >= 0; --place) {
    const int axis = format == CUDNN_TENSOR_NCHW || place == 0 ? place : place == tensor.rank - 1 ? 1 : place + 1;
    tensor.strides[axis] = (int)stride;
    stride *= (size_t)tensor.lengths[axis];
  }
  return tensor;
}

HIPIFY_DNN_CALL cudnnSetTensorNdDescriptor(cudnnTensorDescriptor_t it, cudnnDataType_t type, int rank, const int* lengths, const int* strides) {
  HIPIFY_DNN_REQUIRE(it && lengths && strides && rank > 0 && (unsigned)type <= CUDNN_DATA_FP8_E5M2);
  if (rank > CUDNN_DIM_MAX) return CUDNN_STATUS_NOT_SUPPORTED;
  for (int axis = 0; axis < rank; ++axis) HIPIFY_DNN_REQUIRE(lengths[axis] > 0 && strides[axis] > 0);
  memset(it, 0, sizeof *it);
  it->type = type, it->rank = rank;
  for (int axis = 0; axis < rank; ++axis) it->lengths[axis] = lengths[axis], it->strides[axis] = strides[axis];
  return hipify_dnn_count(it) <= INT32_MAX ? CUDNN_STATUS_SUCCESS : CUDNN_STATUS_NOT_SUPPORTED;
}

HIPIFY_DNN_CALL cudnnSetTensorNdDescriptorEx(cudnnTensorDescriptor_t it, cudnnTensorFormat_t format, cudnnDataType_t type, int rank, const int* lengths) {
  if (format != CUDNN_TENSOR_NCHW && format != CUDNN_TENSOR_NHWC) return CUDNN_STATUS_NOT_SUPPORTED;
  const cudnnStatus_t status = cudnnSetTensorNdDescriptor(it, type, rank, lengths, lengths);
  if (status == CUDNN_STATUS_SUCCESS) *it = hipify_dnn_packed(*it, format);
  return status;
}

HIPIFY_DNN_CALL cudnnSetTensor4dDescriptor(cudnnTensorDescriptor_t it, cudnnTensorFormat_t format, cudnnDataType_t type, int n, int c, int h, int w) {
  const int lengths[] = {n, c, h, w};
  return cudnnSetTensorNdDescriptorEx(it, format, type, 4, lengths);
}

HIPIFY_DNN_CALL cudnnSetTensor4dDescriptorEx(cudnnTensorDescriptor_t it, cudnnDataType_t type, int n, int c, int h, int w, int n_stride, int c_stride,
                                             int h_stride, int w_stride) {
  const int lengths[] = {n, c, h, w}, strides[] = {n_stride, c_stride, h_stride, w_stride};
  return cudnnSetTensorNdDescriptor(it, type, 4, lengths, strides);
}

HIPIFY_DNN_CALL cudnnGetTensorNdDescriptor(cudnnTensorDescriptor_t it, int most, cudnnDataType_t* type, int* rank, int* lengths, int* strides) {
  HIPIFY_DNN_REQUIRE(it && type && rank);
  *type = it->type, *rank = it->rank;
  for (int axis = 0; axis < most && axis < it->rank; ++axis) lengths[axis] = it->lengths[axis], strides[axis] = it->strides[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL hipify_dnn_spread(const int* four, int* n, int* c, int* h, int* w) {
  HIPIFY_DNN_REQUIRE(n && c && h && w);
  *n = four[0], *c = four[1], *h = four[2], *w = four[3];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnGetTensor4dDescriptor(cudnnTensorDescriptor_t it, cudnnDataType_t* type, int* n, int* c, int* h, int* w, int* n_stride,
                                           int* c_stride, int* h_stride, int* w_stride) {
  HIPIFY_DNN_REQUIRE(it && type && hipify_dnn_spread(it->lengths, n, c, h, w) == CUDNN_STATUS_SUCCESS);
  *type = it->type;
  return hipify_dnn_spread(it->strides, n_stride, c_stride, h_stride, w_stride);
}

HIPIFY_DNN_CALL cudnnGetTensorSizeInBytes(cudnnTensorDescriptor_t it, size_t* size) {
  HIPIFY_DNN_REQUIRE(it && size);
  size_t last = 0;
  for (int axis = 0; axis < it->rank; ++axis) last += (size_t)(it->lengths[axis] - 1) * (size_t)it->strides[axis];
  *size = (last + 1) * hipify_dnn_element_size(it->type);
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnDeriveBNTensorDescriptor(cudnnTensorDescriptor_t derived, cudnnTensorDescriptor_t x, cudnnBatchNormMode_t mode) {
  HIPIFY_DNN_REQUIRE(x);
  int lengths[CUDNN_DIM_MAX];
  for (int axis = 0; axis < x->rank; ++axis) lengths[axis] = axis == 1 || (axis > 1 && mode == CUDNN_BATCHNORM_PER_ACTIVATION) ? x->lengths[axis] : 1;
  return cudnnSetTensorNdDescriptorEx(derived, CUDNN_TENSOR_NCHW, x->type == CUDNN_DATA_DOUBLE ? x->type : CUDNN_DATA_FLOAT, x->rank, lengths);
}

HIPIFY_DNN_CALL cudnnSetFilterNdDescriptor(cudnnFilterDescriptor_t it, cudnnDataType_t type, cudnnTensorFormat_t format, int rank, const int* lengths) {
  HIPIFY_DNN_REQUIRE(it);
  it->format = format;
  return cudnnSetTensorNdDescriptorEx(&it->tensor, format, type, rank, lengths);
}

HIPIFY_DNN_CALL cudnnSetFilter4dDescriptor(cudnnFilterDescriptor_t it, cudnnDataType_t type, cudnnTensorFormat_t format, int k, int c, int h, int w) {
  const int lengths[] = {k, c, h, w};
  return cudnnSetFilterNdDescriptor(it, type, format, 4, lengths);
}

HIPIFY_DNN_CALL cudnnGetFilterNdDescriptor(cudnnFilterDescriptor_t it, int most, cudnnDataType_t* type, cudnnTensorFormat_t* format, int* rank, int* lengths) {
  int strides[CUDNN_DIM_MAX];
  HIPIFY_DNN_REQUIRE(it && format);
  *format = it->format;
  return cudnnGetTensorNdDescriptor(&it->tensor, most, type, rank, lengths, strides);
}

HIPIFY_DNN_CALL cudnnGetFilter4dDescriptor(cudnnFilterDescriptor_t it, cudnnDataType_t* type, cudnnTensorFormat_t* format, int* k, int* c, int* h, int* w) {
  HIPIFY_DNN_REQUIRE(it && type && format);
  *type = it->tensor.type, *format = it->format;
  return hipify_dnn_spread(it->tensor.lengths, k, c, h, w);
}

HIPIFY_DNN_CALL cudnnGetFilterSizeInBytes(cudnnFilterDescriptor_t it, size_t* size) { return cudnnGetTensorSizeInBytes(it ? &it->tensor : NULL, size); }

HIPIFY_DNN_CALL cudnnSetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t it, int rank, const int* pads, const int* strides, const int* dilations,
                                                cudnnConvolutionMode_t mode, cudnnDataType_t type) {
  HIPIFY_DNN_REQUIRE(it && pads && strides && dilations && rank > 0);
  if (rank > 3) return CUDNN_STATUS_NOT_SUPPORTED;
  for (int axis = 0; axis < rank; ++axis) HIPIFY_DNN_REQUIRE(pads[axis] >= 0 && strides[axis] > 0 && dilations[axis] > 0);
  it->rank = rank, it->mode = mode, it->type = type;
  for (int axis = 0; axis < rank; ++axis) it->pads[axis] = pads[axis], it->strides[axis] = strides[axis], it->dilations[axis] = dilations[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnSetConvolution2dDescriptor(cudnnConvolutionDescriptor_t it, int pad_h, int pad_w, int stride_h, int stride_w, int dilation_h,
                                                int dilation_w, cudnnConvolutionMode_t mode, cudnnDataType_t type) {
  const int pads[] = {pad_h, pad_w}, strides[] = {stride_h, stride_w}, dilations[] = {dilation_h, dilation_w};
  return cudnnSetConvolutionNdDescriptor(it, 2, pads, strides, dilations, mode, type);
}

HIPIFY_DNN_CALL cudnnGetConvolutionNdDescriptor(cudnnConvolutionDescriptor_t it, int most, int* rank, int* pads, int* strides, int* dilations,
                                                cudnnConvolutionMode_t* mode, cudnnDataType_t* type) {
  HIPIFY_DNN_REQUIRE(it && rank && mode && type);
  *rank = it->rank, *mode = it->mode, *type = it->type;
  for (int axis = 0; axis < most && axis < it->rank; ++axis) pads[axis] = it->pads[axis], strides[axis] = it->strides[axis], dilations[axis] = it->dilations[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnGetConvolution2dDescriptor(cudnnConvolutionDescriptor_t it, int* pad_h, int* pad_w, int* stride_h, int* stride_w, int* dilation_h,
                                                int* dilation_w, cudnnConvolutionMode_t* mode, cudnnDataType_t* type) {
  HIPIFY_DNN_REQUIRE(it && mode && type);
  *pad_h = it->pads[0], *pad_w = it->pads[1], *stride_h = it->strides[0], *stride_w = it->strides[1];
  *dilation_h = it->dilations[0], *dilation_w = it->dilations[1], *mode = it->mode, *type = it->type;
  return CUDNN_STATUS_SUCCESS;
}

#define HIPIFY_DNN_ASSIGN(condition, ...) { HIPIFY_DNN_REQUIRE(condition); __VA_ARGS__; return CUDNN_STATUS_SUCCESS; }
HIPIFY_DNN_CALL cudnnSetConvolutionGroupCount(cudnnConvolutionDescriptor_t it, int groups) HIPIFY_DNN_ASSIGN(it && groups > 0, it->groups = groups)
HIPIFY_DNN_CALL cudnnGetConvolutionGroupCount(cudnnConvolutionDescriptor_t it, int* groups) HIPIFY_DNN_ASSIGN(it && groups, *groups = it->groups)
HIPIFY_DNN_CALL cudnnSetConvolutionMathType(cudnnConvolutionDescriptor_t it, cudnnMathType_t math) HIPIFY_DNN_ASSIGN(it, it->math = math)
HIPIFY_DNN_CALL cudnnGetConvolutionMathType(cudnnConvolutionDescriptor_t it, cudnnMathType_t* math) HIPIFY_DNN_ASSIGN(it && math, *math = it->math)

HIPIFY_DNN_CALL cudnnSetActivationDescriptor(cudnnActivationDescriptor_t it, cudnnActivationMode_t mode, cudnnNanPropagation_t nans, double coefficient)
    HIPIFY_DNN_ASSIGN(it, it->mode = mode, it->nans = nans, it->coefficient = coefficient)
HIPIFY_DNN_CALL cudnnGetActivationDescriptor(cudnnActivationDescriptor_t it, cudnnActivationMode_t* mode, cudnnNanPropagation_t* nans, double* coefficient)
    HIPIFY_DNN_ASSIGN(it && mode && nans && coefficient, *mode = it->mode, *nans = it->nans, *coefficient = it->coefficient)
HIPIFY_DNN_CALL cudnnSetOpTensorDescriptor(cudnnOpTensorDescriptor_t it, cudnnOpTensorOp_t operation, cudnnDataType_t type, cudnnNanPropagation_t nans)
    HIPIFY_DNN_ASSIGN(it, it->operation = operation, it->type = type, it->nans = nans)
HIPIFY_DNN_CALL cudnnGetOpTensorDescriptor(cudnnOpTensorDescriptor_t it, cudnnOpTensorOp_t* operation, cudnnDataType_t* type, cudnnNanPropagation_t* nans)
    HIPIFY_DNN_ASSIGN(it && operation && type && nans, *operation = it->operation, *type = it->type, *nans = it->nans)
HIPIFY_DNN_CALL cudnnSetLRNDescriptor(cudnnLRNDescriptor_t it, unsigned width, double alpha, double beta, double k)
    HIPIFY_DNN_ASSIGN(it && width >= CUDNN_LRN_MIN_N && width <= CUDNN_LRN_MAX_N && k >= CUDNN_LRN_MIN_K && beta >= CUDNN_LRN_MIN_BETA,
                      it->width = width, it->alpha = alpha, it->beta = beta, it->k = k)
HIPIFY_DNN_CALL cudnnGetLRNDescriptor(cudnnLRNDescriptor_t it, unsigned* width, double* alpha, double* beta, double* k)
    HIPIFY_DNN_ASSIGN(it, if (width) *width = it->width; if (alpha) *alpha = it->alpha; if (beta) *beta = it->beta; if (k) *k = it->k)

HIPIFY_DNN_CALL cudnnSetPoolingNdDescriptor(cudnnPoolingDescriptor_t it, cudnnPoolingMode_t mode, cudnnNanPropagation_t nans, int rank, const int* window,
                                            const int* pads, const int* strides) {
  HIPIFY_DNN_REQUIRE(it && window && pads && strides && rank > 0);
  if (rank > 3) return CUDNN_STATUS_NOT_SUPPORTED;
  for (int axis = 0; axis < rank; ++axis) HIPIFY_DNN_REQUIRE(window[axis] > 0 && pads[axis] >= 0 && strides[axis] > 0);
  it->rank = rank, it->mode = mode, it->nans = nans;
  for (int axis = 0; axis < rank; ++axis) it->window[axis] = window[axis], it->pads[axis] = pads[axis], it->strides[axis] = strides[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnSetPooling2dDescriptor(cudnnPoolingDescriptor_t it, cudnnPoolingMode_t mode, cudnnNanPropagation_t nans, int height, int width,
                                            int pad_h, int pad_w, int stride_h, int stride_w) {
  const int window[] = {height, width}, pads[] = {pad_h, pad_w}, strides[] = {stride_h, stride_w};
  return cudnnSetPoolingNdDescriptor(it, mode, nans, 2, window, pads, strides);
}

HIPIFY_DNN_CALL cudnnGetPoolingNdDescriptor(cudnnPoolingDescriptor_t it, int most, cudnnPoolingMode_t* mode, cudnnNanPropagation_t* nans, int* rank,
                                            int* window, int* pads, int* strides) {
  HIPIFY_DNN_REQUIRE(it && mode && nans && rank);
  *mode = it->mode, *nans = it->nans, *rank = it->rank;
  for (int axis = 0; axis < most && axis < it->rank; ++axis) window[axis] = it->window[axis], pads[axis] = it->pads[axis], strides[axis] = it->strides[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnGetPooling2dDescriptor(cudnnPoolingDescriptor_t it, cudnnPoolingMode_t* mode, cudnnNanPropagation_t* nans, int* height, int* width,
                                            int* pad_h, int* pad_w, int* stride_h, int* stride_w)
    HIPIFY_DNN_ASSIGN(it && mode && nans, *mode = it->mode, *nans = it->nans, *height = it->window[0], *width = it->window[1], *pad_h = it->pads[0],
                      *pad_w = it->pads[1], *stride_h = it->strides[0], *stride_w = it->strides[1])

HIPIFY_DNN_CALL cudnnGetPoolingNdForwardOutputDim(cudnnPoolingDescriptor_t it, cudnnTensorDescriptor_t x, int rank, int* lengths) {
  HIPIFY_DNN_REQUIRE(it && x && lengths && rank == x->rank && rank == it->rank + 2);
  lengths[0] = x->lengths[0], lengths[1] = x->lengths[1];
  for (int axis = 0; axis < it->rank; ++axis) lengths[axis + 2] = 1 + (x->lengths[axis + 2] + 2 * it->pads[axis] - it->window[axis]) / it->strides[axis];
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnGetPooling2dForwardOutputDim(cudnnPoolingDescriptor_t it, cudnnTensorDescriptor_t x, int* n, int* c, int* h, int* w) {
  int lengths[5] = {0};
  HIPIFY_DNN_REQUIRE(cudnnGetPoolingNdForwardOutputDim(it, x, 4, lengths) == CUDNN_STATUS_SUCCESS);
  return hipify_dnn_spread(lengths, n, c, h, w);
}

HIPIFY_DNN_CALL cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t it, cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, int rank, int* lengths) {
  HIPIFY_DNN_REQUIRE(it && x && w && lengths && rank == x->rank && rank == w->tensor.rank && rank == it->rank + 2);
  HIPIFY_DNN_REQUIRE(x->lengths[1] == w->tensor.lengths[1] * it->groups);
  lengths[0] = x->lengths[0], lengths[1] = w->tensor.lengths[0];
  for (int axis = 0; axis < it->rank; ++axis) {
    const int room = x->lengths[axis + 2] + 2 * it->pads[axis] - ((w->tensor.lengths[axis + 2] - 1) * it->dilations[axis] + 1);
    HIPIFY_DNN_REQUIRE(room >= 0);
    lengths[axis + 2] = 1 + room / it->strides[axis];
  }
  return CUDNN_STATUS_SUCCESS;
}

HIPIFY_DNN_CALL cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t it, cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t filter, int* n, int* c,
                                                      int* h, int* w) {
  int lengths[5] = {0};
  HIPIFY_DNN_REQUIRE(cudnnGetConvolutionNdForwardOutputDim(it, x, filter, 4, lengths) == CUDNN_STATUS_SUCCESS);
  return hipify_dnn_spread(lengths, n, c, h, w);
}
#else
#include <cudnn.h>
#endif
