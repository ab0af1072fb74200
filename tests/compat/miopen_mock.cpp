// MIOpen and HIP's memory on the CPU. It refuses what MIOpen's source refuses, and has its quirks. Where MIOpen would
// give a wrong result in silence, it stops the program. New memory is all NaNs.
#include <miopen/miopen.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <set>
#include <vector>

#define REFUSE(condition) if (condition) return miopenStatusBadParm
#define ASSUME(condition) if (!(condition)) std::printf("the mock's line %d: %s\n", __LINE__, #condition), std::exit(3)
#define CALL extern "C" miopenStatus_t
#define DONE return miopenStatusSuccess
#define OBJECT(Name, Type) \
  CALL miopenCreate##Name##Descriptor(miopen##Name##Descriptor_t* it) { ++mock_objects, *it = new Type(); DONE; } \
  CALL miopenDestroy##Name##Descriptor(miopen##Name##Descriptor_t it) { --mock_objects, delete static_cast<Type*>(it); DONE; }

using Index = std::vector<int>;
using Described = miopenTensorDescriptor_t;
extern "C" { int mock_objects, mock_searches; }
static std::map<const void*, size_t> sizes;

struct Tensor : miopenTensorDescriptor {
  miopenDataType_t type;
  Index lengths, strides;
  size_t count() const { size_t all = 1; for (int it : lengths) all *= it; return all; }
  size_t at(const Index& index) const { size_t at = 0; for (size_t i = 0; i < index.size(); ++i) at += lengths[i] > 1 ? index[i] * strides[i] : 0; return at; }
  float get(const void* data, size_t at) const { return type == miopenHalf ? float(((const _Float16*)data)[at]) : ((const float*)data)[at]; }
  float get(const void* data, const Index& index) const { return get(data, at(index)); }
  void set(void* data, const Index& index, double value) const { if (type == miopenHalf) ((_Float16*)data)[at(index)] = value; else ((float*)data)[at(index)] = value; }
  bool is_plain() const { int next = 1; for (int i = lengths.size(); i--; next *= lengths[i]) if (lengths[i] > 1 && strides[i] != next) return false; return true; }
  bool is_image() const { return is_plain() && lengths.size() == 4; }
};
struct Handle : miopenHandle { std::set<Index> searched; };
struct Convolution : miopenConvolutionDescriptor { Index pads, strides, dilations; int groups = 1, deterministic = 0; };
struct Pooling : miopenPoolingDescriptor { miopenPoolingMode_t mode; Index window, pads, strides; bool is_wide = false, counts_image = false; };
struct Activation : miopenActivationDescriptor { miopenActivationMode_t mode; double alpha, beta; };
struct Response : miopenLRNDescriptor { int width; double alpha, beta, k; };
struct Dropout : miopenDropoutDescriptor { float rate; void* states; bool uses_mask; };
OBJECT(Tensor, Tensor) OBJECT(Convolution, Convolution) OBJECT(Pooling, Pooling) OBJECT(Activation, Activation) OBJECT(LRN, Response) OBJECT(Dropout, Dropout)

static const Tensor& of(Described it) { return *static_cast<Tensor*>(it); }
static bool blends(const void* alpha, const void* beta) { return *(const float*)alpha != 1 || *(const float*)beta != 0; }

static std::vector<Index> all(const Index& lengths) {
  std::vector<Index> found{{}};
  for (int length : lengths) {
    std::vector<Index> longer;
    for (Index start : found) for (int i = 0; i < length; ++i) longer.push_back(start), longer.back().push_back(i);
    found = longer;
  }
  return found;
}
#define EACH(index, described) for (const Index& index : all(of(described).lengths))

extern "C" {
hipError_t hipMalloc(void** data, size_t size) { ++mock_objects, sizes[*data = std::memset(std::malloc(size), 0xff, size)] = size; return hipSuccess; }
hipError_t hipFree(void* data) { mock_objects -= sizes.erase(data), std::free(data); return hipSuccess; }
hipError_t hipMemsetAsync(void* data, int byte, size_t size, hipStream_t) { std::memset(data, byte, size); return hipSuccess; }
hipError_t hipMemsetD32Async(void* data, int word, size_t count, hipStream_t) { std::fill_n((int*)data, count, word); return hipSuccess; }
hipError_t hipMemcpyAsync(void* to, const void* from, size_t size, hipMemcpyKind, hipStream_t) { std::memcpy(to, from, size); return hipSuccess; }
hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t rows, hipMemcpyKind, hipStream_t) {
  for (size_t row = 0; row < rows; ++row) std::memcpy((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width);
  return hipSuccess;
}
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned) { return hipMalloc((void**)event, 1); }
hipError_t hipEventDestroy(hipEvent_t event) { return hipFree(event); }
hipError_t hipEventRecord(hipEvent_t, hipStream_t) { return hipSuccess; }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return hipSuccess; }
hipError_t hipGetLastError() { return hipSuccess; }
}

CALL miopenCreateWithStream(miopenHandle_t* it, hipStream_t) { ++mock_objects, *it = new Handle; DONE; }
CALL miopenDestroy(miopenHandle_t it) { --mock_objects, delete static_cast<Handle*>(it); DONE; }
CALL miopenSetStream(miopenHandle_t, hipStream_t) { DONE; }

CALL miopenSetTensorDescriptor(Described it, miopenDataType_t type, int rank, const int* lengths, const int* strides) {
  REFUSE(rank <= 0 || *std::min_element(lengths, lengths + rank) <= 0 || *std::min_element(strides, strides + rank) <= 0);
  *static_cast<Tensor*>(it) = {{}, type, {lengths, lengths + rank}, {strides, strides + rank}};
  DONE;
}

CALL miopenSetTensor(miopenHandle_t, Described y, void* data, const void* value) { EACH(i, y) of(y).set(data, i, of(y).get(value, 0)); DONE; }

// It tests its factors as floats, and reads them in the tensor's type.
CALL miopenTransformTensor(miopenHandle_t, const void* alpha, Described x, const void* from, const void* beta, Described y, void* to) {
  REFUSE(of(x).lengths != of(y).lengths || of(x).type != of(y).type);
  const float a = *(const float*)alpha == 1 ? 1 : of(y).get(alpha, 0);
  EACH(i, y) of(y).set(to, i, a * of(x).get(from, i) + (*(const float*)beta == 0 ? 0 : of(y).get(beta, 0) * of(y).get(to, i)));
  DONE;
}

CALL miopenOpTensor(miopenHandle_t, miopenTensorOp_t operation, const void* alpha_a, Described a, const void* left, const void* alpha_b, Described b,
                    const void* right, const void* beta, Described c, void* out) {
  REFUSE(of(a).count() != of(c).count() || of(b).type != of(c).type || of(b).lengths.size() != of(c).lengths.size());
  ASSUME(of(a).is_plain() && of(b).is_plain() && of(c).is_plain());
  EACH(i, c) {
    const float p = *(const float*)alpha_a * of(a).get(left, i), q = *(const float*)alpha_b * of(b).get(right, i);
    const float results[] = {p + q, p * q, std::min(p, q), std::max(p, q)};
    of(c).set(out, i, results[operation] + *(const float*)beta * of(c).get(out, i));
  }
  DONE;
}

CALL miopenInitConvolutionNdDescriptor(miopenConvolutionDescriptor_t it, int rank, const int* pads, const int* strides, const int* dilations, miopenConvolutionMode_t mode) {
  ASSUME(mode == miopenConvolution);
  *static_cast<Convolution*>(it) = {{}, {pads, pads + rank}, {strides, strides + rank}, {dilations, dilations + rank}};
  DONE;
}
CALL miopenSetConvolutionGroupCount(miopenConvolutionDescriptor_t it, int groups) { static_cast<Convolution*>(it)->groups = groups; DONE; }
CALL miopenSetConvolutionAttribute(miopenConvolutionDescriptor_t it, miopenConvolutionAttrib_t which, int value) {
  if (which == MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC) static_cast<Convolution*>(it)->deterministic = value;
  DONE;
}

// `target` is 0 for x, 1 for w and 2 for y. With `best` it is a search, which spoils the result.
static miopenStatus_t convolve(int target, miopenHandle_t handle, miopenConvolutionDescriptor_t described, std::vector<Described> tensors, std::vector<const void*> data,
                               miopenConvAlgoPerf_t* best, int algorithm, void* room, size_t size) {
  const Convolution& how = *static_cast<Convolution*>(described);
  const Tensor &x = of(tensors[0]), &w = of(tensors[1]), &y = of(tensors[2]), &result = of(tensors[target]);
  REFUSE(!data[0] || !data[1] || !data[2] || x.type != y.type || x.type != w.type || x.lengths[1] != w.lengths[1] * how.groups);
  ASSUME(!room == !size && (!room || sizes.at(room) >= size));
  ASSUME((x.is_plain() && w.is_plain() && y.is_plain()) || (x.strides[1] == 1 && w.strides[1] == 1 && y.strides[1] == 1));
  Index key{target, x.type, how.groups, how.deterministic};
  for (const Index& part : {x.lengths, x.strides, w.lengths, how.pads, how.strides, how.dilations}) key.insert(key.end(), part.begin(), part.end());
  std::set<Index>& searched = static_cast<Handle*>(handle)->searched;
  if (best) {
    ++mock_searches, searched.insert(key);
    best->fwd_algo = miopenConvolutionFwdAlgoWinograd, best->memory = 100;
    EACH(i, tensors[target]) result.set((void*)data[target], i, NAN);
    DONE;
  }
  REFUSE(!searched.count(key) || algorithm != miopenConvolutionAlgoWinograd || size < 100);
  std::map<Index, double> sums;
  EACH(out, tensors[2]) EACH(tap, tensors[1]) {
    Index in{out[0], out[1] / (y.lengths[1] / how.groups) * w.lengths[1] + tap[1]};
    bool counts = tap[0] == out[1];
    for (size_t i = 2; i < out.size() && counts; ++i) {
      in.push_back(out[i] * how.strides[i - 2] - how.pads[i - 2] + tap[i] * how.dilations[i - 2]);
      counts = in[i] >= 0 && in[i] < x.lengths[i];
    }
    if (counts) sums[target == 0 ? in : target == 1 ? tap : out] += (target == 0 ? 1 : x.get(data[0], in)) * (target == 1 ? 1 : w.get(data[1], tap)) * (target == 2 ? 1 : y.get(data[2], out));
  }
  EACH(i, tensors[target]) result.set((void*)data[target], i, sums[i]);
  DONE;
}

#define PASS(Name, Choice, target, first, second, third) \
  CALL miopenConvolution##Name##GetWorkSpaceSize(miopenHandle_t, Described, Described, miopenConvolutionDescriptor_t, Described, size_t* size) { *size = 400; DONE; } \
  CALL miopenFindConvolution##Name##Algorithm(miopenHandle_t handle, Described first, const void* first##_, Described second, const void* second##_, \
      miopenConvolutionDescriptor_t how, Described third, void* third##_, int, int* count, miopenConvAlgoPerf_t* best, void* room, size_t size, bool) { \
    return *count = 1, convolve(target, handle, how, {x, w, y}, {x_, w_, y_}, best, 0, room, size); \
  } \
  CALL miopenConvolution##Name(miopenHandle_t handle, const void* alpha, Described first, const void* first##_, Described second, const void* second##_, \
      miopenConvolutionDescriptor_t how, Choice algorithm, const void* beta, Described third, void* third##_, void* room, size_t size) { \
    return blends(alpha, beta) ? miopenStatusNotImplemented : convolve(target, handle, how, {x, w, y}, {x_, w_, y_}, nullptr, algorithm, room, size); \
  }
PASS(Forward, miopenConvFwdAlgorithm_t, 2, x, w, y)
PASS(BackwardData, miopenConvBwdDataAlgorithm_t, 0, y, w, x)
PASS(BackwardWeights, miopenConvBwdWeightsAlgorithm_t, 1, y, x, w)

CALL miopenConvolutionBackwardBias(miopenHandle_t, const void* alpha, Described dy, const void* slopes, const void* beta, Described db, void* out) {
  REFUSE(blends(alpha, beta));
  ASSUME(of(dy).is_plain());
  std::map<int, double> sums;
  EACH(i, dy) sums[i[1]] += of(dy).get(slopes, i);
  EACH(i, db) of(db).set(out, i, sums[i[1]]);
  DONE;
}

CALL miopenSetActivationDescriptor(miopenActivationDescriptor_t it, miopenActivationMode_t mode, double alpha, double beta, double) {
  *static_cast<Activation*>(it) = {{}, mode, alpha, beta};
  DONE;
}

// The value and the slope at x.
static std::pair<double, double> activate(miopenActivationDescriptor_t described, double x, double y) {
  const Activation& it = *static_cast<Activation*>(described);
  switch (it.mode) {
    case miopenActivationLOGISTIC: return {1 / (1 + std::exp(-x)), y * (1 - y)};
    case miopenActivationTANH: return {it.beta * std::tanh(it.alpha * x), it.alpha * (it.beta - y * y / it.beta)};
    case miopenActivationRELU: return {x * (x > 0), x > 0};
    case miopenActivationCLIPPEDRELU: return {std::fmin(it.alpha, std::fmax(x, 0)), x > 0 && x <= it.alpha};
    case miopenActivationELU: return {x > 0 ? x : it.alpha * (std::exp(x) - 1), x > 0 ? 1 : y + it.alpha};
    default: return {x, 1};
  }
}

CALL miopenActivationForward(miopenHandle_t, miopenActivationDescriptor_t how, const void* alpha, Described x, const void* in, const void* beta, Described y, void* out) {
  REFUSE(blends(alpha, beta));
  ASSUME(of(x).is_image() && of(y).is_image());
  EACH(i, x) of(y).set(out, i, activate(how, of(x).get(in, i), 0).first);
  DONE;
}

CALL miopenActivationBackward(miopenHandle_t, miopenActivationDescriptor_t how, const void* alpha, Described y, const void* result, Described dy, const void* slopes,
                              Described x, const void* in, const void* beta, Described dx, void* out) {
  REFUSE(blends(alpha, beta));
  EACH(i, x) of(dx).set(out, i, of(dy).get(slopes, i) * activate(how, of(x).get(in, i), of(y).get(result, i)).second);
  DONE;
}

static Index group(Index i, miopenSoftmaxMode_t mode) { return mode == MIOPEN_SOFTMAX_MODE_INSTANCE ? Index{i[0]} : Index{i[0], i[2], i[3]}; }

CALL miopenSoftmaxForward_V2(miopenHandle_t, const void* alpha, Described x, const void* in, const void* beta, Described y, void* out, miopenSoftmaxAlgorithm_t algorithm,
                             miopenSoftmaxMode_t mode) {
  ASSUME(!blends(alpha, beta) && of(x).is_image());
  std::map<Index, double> sums;
  EACH(i, x) sums[group(i, mode)] += std::exp(of(x).get(in, i));
  EACH(i, x) { const double share = std::exp(of(x).get(in, i)) / sums[group(i, mode)]; of(y).set(out, i, algorithm == MIOPEN_SOFTMAX_LOG ? std::log(share) : share); }
  DONE;
}

CALL miopenSoftmaxBackward_V2(miopenHandle_t, const void* alpha, Described y, const void* result, Described dy, const void* slopes, const void* beta, Described dx, void* out,
                              miopenSoftmaxAlgorithm_t algorithm, miopenSoftmaxMode_t mode) {
  ASSUME(!blends(alpha, beta) && of(y).is_image());
  const bool is_log = algorithm == MIOPEN_SOFTMAX_LOG;
  std::map<Index, double> sums;
  EACH(i, y) sums[group(i, mode)] += of(dy).get(slopes, i) * (is_log ? 1 : of(y).get(result, i));
  EACH(i, y) { const double p = of(y).get(result, i), d = of(dy).get(slopes, i), sum = sums[group(i, mode)]; of(dx).set(out, i, is_log ? d - sum * std::exp(p) : p * (d - sum)); }
  DONE;
}

CALL miopenSetNdPoolingDescriptor(miopenPoolingDescriptor_t it, miopenPoolingMode_t mode, int rank, const int* window, const int* pads, const int* strides) {
  *static_cast<Pooling*>(it) = {{}, mode, {window, window + rank}, {pads, pads + rank}, {strides, strides + rank}};
  DONE;
}
CALL miopenSetPoolingIndexType(miopenPoolingDescriptor_t it, miopenIndexType_t type) { static_cast<Pooling*>(it)->is_wide = type == miopenIndexUint32; DONE; }
CALL miopenSetPoolingWorkSpaceIndexMode(miopenPoolingDescriptor_t it, miopenPoolingWorkspaceIndexMode_t mode) { static_cast<Pooling*>(it)->counts_image = mode; DONE; }
CALL miopenPoolingGetWorkSpaceSizeV2(miopenPoolingDescriptor_t, Described y, size_t* size) { *size = of(y).count() * 4; DONE; }

// The elements under a window, and what an average divides by.
static std::pair<std::vector<Index>, double> window(const Pooling& how, const Tensor& x, const Index& out) {
  std::vector<Index> inside, taps = all(how.window);
  for (const Index& tap : taps) {
    Index in{out[0], out[1]};
    for (size_t i = 0; i < tap.size(); ++i) if (int at = out[i + 2] * how.strides[i] - how.pads[i] + tap[i]; at >= 0 && at < x.lengths[i + 2]) in.push_back(at);
    if (in.size() == out.size()) inside.push_back(in);
  }
  return {inside, how.mode == miopenPoolingAverage ? inside.size() : taps.size()};
}

CALL miopenPoolingForward(miopenHandle_t, miopenPoolingDescriptor_t described, const void* alpha, Described x, const void* in, const void* beta, Described y, void* out,
                          bool saves, void* room, size_t size) {
  const Pooling& how = *static_cast<Pooling*>(described);
  REFUSE(blends(alpha, beta) || !of(x).is_plain() || !of(y).is_plain() || of(x).lengths.size() < 4);
  REFUSE(saves && (!room || size < of(y).count() * 4 || !how.is_wide || (!how.counts_image && of(x).lengths.size() == 5)));
  EACH(i, y) {
    const auto [inside, divisor] = window(how, of(x), i);
    double sum = 0;
    Index best = inside[0];
    for (const Index& at : inside) sum += of(x).get(in, at), best = of(x).get(in, at) > of(x).get(in, best) ? at : best;
    of(y).set(out, i, how.mode == miopenPoolingMax ? of(x).get(in, best) : sum / divisor);
    if (saves) ((unsigned*)room)[of(y).at(i)] = of(x).at(best);
  }
  DONE;
}

CALL miopenPoolingBackward(miopenHandle_t, miopenPoolingDescriptor_t described, const void* alpha, Described, const void*, Described dy, const void* slopes, Described,
                           const void*, const void* beta, Described dx, void* out, void* room) {
  const Pooling& how = *static_cast<Pooling*>(described);
  REFUSE(blends(alpha, beta) || !of(dx).is_plain() || !of(dy).is_plain() || (how.mode == miopenPoolingMax && !room));
  std::map<size_t, double> sums;
  EACH(i, dy) {
    const auto [inside, divisor] = window(how, of(dx), i);
    if (how.mode == miopenPoolingMax) sums[((unsigned*)room)[of(dy).at(i)]] += of(dy).get(slopes, i);
    else for (const Index& at : inside) sums[of(dx).at(at)] += of(dy).get(slopes, i) / divisor;
  }
  EACH(i, dx) of(dx).set(out, i, sums[of(dx).at(i)]);
  DONE;
}

CALL miopenSetLRNDescriptor(miopenLRNDescriptor_t it, miopenLRNMode_t mode, unsigned width, double alpha, double beta, double k) {
  ASSUME(mode == miopenLRNCrossChannel);
  *static_cast<Response*>(it) = {{}, int(width), alpha, beta, k};
  DONE;
}
CALL miopenLRNGetWorkSpaceSize(Described y, size_t* size) { *size = of(y).count() * 4; DONE; }
static bool is_near(const Response& how, int centre, int other) { return other >= centre - (how.width - 1) / 2 && other <= centre + how.width / 2; }

// It ignores `alpha` and `beta`.
CALL miopenLRNForward(miopenHandle_t, miopenLRNDescriptor_t described, const void*, Described x, const void* in, const void*, Described y, void* out, bool saves, void* room) {
  const Response& how = *static_cast<Response*>(described);
  REFUSE(!of(x).is_image() || !of(y).is_image());
  EACH(i, x) {
    double divisor = how.k;
    for (int c = 0; c < of(x).lengths[1]; ++c) divisor += is_near(how, i[1], c) * how.alpha / how.width * std::pow(of(x).get(in, {i[0], c, i[2], i[3]}), 2);
    of(y).set(out, i, of(x).get(in, i) * std::pow(divisor, -how.beta));
    if (saves) of(y).set(room, i, divisor);
  }
  DONE;
}

CALL miopenLRNBackward(miopenHandle_t, miopenLRNDescriptor_t described, const void*, Described y, const void* result, Described dy, const void* slopes, Described x,
                       const void* in, const void*, Described dx, void* out, const void* room) {
  const Response& how = *static_cast<Response*>(described);
  EACH(i, x) {
    double sum = 0;
    for (Index j{i[0], 0, i[2], i[3]}; j[1] < of(x).lengths[1]; ++j[1]) sum += is_near(how, j[1], i[1]) * of(dy).get(slopes, j) * of(y).get(result, j) / of(y).get(room, j);
    of(dx).set(out, i, of(dy).get(slopes, i) * std::pow(of(y).get(room, i), -how.beta) - 2 * how.alpha * how.beta / how.width * of(x).get(in, i) * sum);
  }
  DONE;
}

// The mean and the variance of each group.
static std::pair<std::vector<double>, std::vector<double>> moments(miopenBatchNormMode_t mode, Described x, const void* in, Described each) {
  ASSUME(of(x).is_image() && of(each).type == miopenFloat && of(each).count() == (mode == miopenBNSpatial ? of(x).lengths[1] : of(x).count() / of(x).lengths[0]));
  std::vector<double> mean(of(each).count()), variance(mean);
  const double count = of(x).count() / mean.size();
  EACH(i, x) mean[of(each).at(i)] += of(x).get(in, i) / count;
  EACH(i, x) variance[of(each).at(i)] += std::pow(of(x).get(in, i) - mean[of(each).at(i)], 2) / count;
  return {mean, variance};
}

CALL miopenBatchNormalizationForwardInference(miopenHandle_t, miopenBatchNormMode_t, void* alpha, void* beta, Described x, const void* in, Described y, void* out, Described each,
                                              void* scale, void* bias, void* mean, void* variance, double epsilon) {
  REFUSE(blends(alpha, beta) || of(x).lengths.size() != of(each).lengths.size());
  EACH(i, x) of(y).set(out, i, of(each).get(scale, i) * (of(x).get(in, i) - of(each).get(mean, i)) / std::sqrt(of(each).get(variance, i) + epsilon) + of(each).get(bias, i));
  DONE;
}

CALL miopenBatchNormalizationForwardTraining(miopenHandle_t handle, miopenBatchNormMode_t mode, void* alpha, void* beta, Described x, const void* in, Described y, void* out,
                                             Described each, void* scale, void* bias, double factor, void* running_mean, void* running_variance, double epsilon,
                                             void* saved_mean, void* saved_inverse) {
  const auto [mean, variance] = moments(mode, x, in, each);
  const double count = of(x).count() / mean.size();
  for (size_t at = 0; at < mean.size(); ++at) {
    if (running_mean) ((float*)running_mean)[at] += factor * (mean[at] - ((float*)running_mean)[at]);
    if (running_mean) ((float*)running_variance)[at] += factor * (variance[at] * count / (count - 1) - ((float*)running_variance)[at]);
    if (saved_mean) ((float*)saved_mean)[at] = mean[at], ((float*)saved_inverse)[at] = 1 / std::sqrt(variance[at] + epsilon);
  }
  std::vector<float> means(mean.begin(), mean.end()), variances(variance.begin(), variance.end());
  return miopenBatchNormalizationForwardInference(handle, mode, alpha, beta, x, in, y, out, each, scale, bias, means.data(), variances.data(), epsilon);
}

CALL miopenBatchNormalizationBackward(miopenHandle_t, miopenBatchNormMode_t mode, const void* alpha, const void* beta, const void* alpha_each, const void* beta_each, Described x,
                                      const void* in, Described dy, const void* slopes, Described dx, void* out, Described each, const void* scale, void* d_scale,
                                      void* d_bias, double epsilon, const void* saved_mean, const void* saved_inverse) {
  REFUSE(blends(alpha, beta) || blends(alpha_each, beta_each));
  const auto found = moments(mode, x, in, each);
  const auto inverse = [&](const Index& i) { return saved_mean ? of(each).get(saved_inverse, i) : 1 / std::sqrt(found.second[of(each).at(i)] + epsilon); };
  const auto normal = [&](const Index& i) { return (of(x).get(in, i) - (saved_mean ? of(each).get(saved_mean, i) : found.first[of(each).at(i)])) * inverse(i); };
  const double count = of(x).count() / of(each).count();
  std::map<size_t, double> scales, biases;
  EACH(i, x) scales[of(each).at(i)] += of(dy).get(slopes, i) * normal(i), biases[of(each).at(i)] += of(dy).get(slopes, i);
  EACH(i, x) of(dx).set(out, i, of(each).get(scale, i) * inverse(i) * (of(dy).get(slopes, i) - (biases[of(each).at(i)] + normal(i) * scales[of(each).at(i)]) / count));
  EACH(i, each) of(each).set(d_scale, i, scales[of(each).at(i)]), of(each).set(d_bias, i, biases[of(each).at(i)]);
  DONE;
}

CALL miopenDropoutGetStatesSize(miopenHandle_t, size_t* size) { *size = 8; DONE; }
CALL miopenRestoreDropoutDescriptor(miopenDropoutDescriptor_t it, miopenHandle_t, float rate, void* states, size_t size, unsigned long long, bool uses_mask, bool, miopenRNGType_t) {
  REFUSE(size < 8 || rate < 0 || rate > 1);
  *static_cast<Dropout*>(it) = {{}, rate, states, uses_mask};
  DONE;
}
CALL miopenSetDropoutDescriptor(miopenDropoutDescriptor_t it, miopenHandle_t handle, float rate, void* states, size_t size, unsigned long long seed, bool uses_mask, bool evolves,
                                miopenRNGType_t kind) {
  return std::memcpy(states, &seed, 8), miopenRestoreDropoutDescriptor(it, handle, rate, states, size, seed, uses_mask, evolves, kind);
}

CALL miopenDropoutBackward(miopenHandle_t, miopenDropoutDescriptor_t how, Described noise, Described x, const void* in, Described y, void* out, void* mask, size_t size) {
  REFUSE(size < of(x).count() || of(noise).count() != of(x).count());
  EACH(i, x) of(y).set(out, i, ((char*)mask)[of(x).at(i)] ? of(x).get(in, i) / (1 - static_cast<Dropout*>(how)->rate) : 0);
  DONE;
}

// It never stores the generator's new state.
CALL miopenDropoutForward(miopenHandle_t handle, miopenDropoutDescriptor_t described, Described noise, Described x, const void* in, Described y, void* out, void* mask, size_t size) {
  const Dropout& how = *static_cast<Dropout*>(described);
  unsigned long long state = *(unsigned long long*)how.states;
  for (size_t at = 0; at < size && !how.uses_mask; ++at) state = state * 6364136223846793005ull + 1, ((char*)mask)[at] = (state >> 40) / 16777216. >= how.rate;
  return miopenDropoutBackward(handle, described, noise, x, in, y, out, mask, size);
}
