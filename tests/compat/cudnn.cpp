// cuDNN's calls against plain loops, in each layout and type, with and without blending. A backward pass is held to the
// slope of its forward loop.
#include <cudnn.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <vector>

#define EXPECT(condition) if (!(condition)) std::printf("line %d, layout %d, type %d, alpha %g: %s\n", __LINE__, layout, type, alpha, #condition), std::exit(1)
#define OK(call) EXPECT((call) == CUDNN_STATUS_SUCCESS)
#define LOOP(i, count) for (int i = 0; i < int(count); ++i)

extern "C" int mock_objects, mock_searches;
using Values = std::vector<double>;
using Function = std::function<Values(const Values&)>;
enum Layout { Plain, ChannelsLast, WithGaps };
static Layout layout;
static cudnnDataType_t type;
static float alpha, beta;
static const float one = 1, zero = 0;
static cudnnHandle_t handle;

// Values are in NCHW's order, whatever the memory's.
struct Tensor {
  int n, c, h, w, strides[4];
  cudnnDataType_t element;
  cudnnTensorDescriptor_t about;
  std::vector<float> memory;
  Values start;

  Tensor(int n, int c, int h, int w, Layout layout = ::layout, cudnnDataType_t element = type) : n(n), c(c), h(h), w(w), element(element), start(n * c * h * w) {
    const int all[][4] = {{c * h * w, h * w, w, 1}, {c * h * w, 1, w * c, c}, {2 * c * h * w + 1, 2 * h * w, 2 * w, 2}};
    LOOP(i, 4) strides[i] = all[layout][i];
    memory.assign(3 * start.size(), 0);
    // All differ, none is near a kink, and a half holds each.
    const int first = std::rand();
    LOOP(i, start.size()) set(i, start[i] = ((first % 509 + i * 131) % 509 - 254.5) / 256);
    OK(cudnnCreateTensorDescriptor(&about));
    OK(cudnnSetTensor4dDescriptorEx(about, element, n, c, h, w, strides[0], strides[1], strides[2], strides[3]));
  }
  Tensor(const Tensor& like) : Tensor(like.n, like.c, like.h, like.w) {}
  ~Tensor() { cudnnDestroyTensorDescriptor(about); }
  void* data() { return memory.data(); }
  int at(int i) const { return i / (c * h * w) * strides[0] + i / (h * w) % c * strides[1] + i / w % h * strides[2] + i % w * strides[3]; }
  int index(int a, int b, int y, int x) const { return ((a * c + b) * h + y) * w + x; }
  double get(int i) { return element == CUDNN_DATA_HALF ? ((_Float16*)data())[at(i)] : memory[at(i)]; }
  void set(int i, double value) { if (element == CUDNN_DATA_HALF) ((_Float16*)data())[at(i)] = value; else memory[at(i)] = value; }
  void fill(const Values& values) { LOOP(i, start.size()) set(i, start[i] = values[i]); }
  Values values() { Values all(start); LOOP(i, all.size()) all[i] = get(i); return all; }
  // With a `beta` of 0, what is there must not be read.
  void* output() { if (beta == 0) LOOP(i, start.size()) set(i, NAN); return data(); }
  bool is(const Values& expected) {
    LOOP(i, start.size()) if (!(std::fabs(get(i) - expected[i]) <= (type == CUDNN_DATA_HALF ? 8e-3 : 1e-4) * (1 + std::fabs(expected[i])))) return false;
    return true;
  }
  bool blends(Values expected) { LOOP(i, start.size()) expected[i] = alpha * expected[i] + beta * start[i]; return is(expected); }
};

static Values gradient(const Function& forward, Values x, const Values& dy) {
  Values slopes(x.size());
  const Values before = forward(x);
  LOOP(i, x.size()) {
    x[i] += 1e-7;
    const Values after = forward(x);
    x[i] -= 1e-7;
    LOOP(j, dy.size()) slopes[i] += dy[j] * (after[j] - before[j]) / 1e-7;
  }
  return slopes;
}

static void convolutions(cudnnConvolutionMode_t mode, int groups) {
  Tensor x(2, 4, 5, 4), w(2, 4 / groups, 3, 2, layout == ChannelsLast ? layout : Plain), y(2, 2, 3, 2), dx(x), dy(y), dw(2, 4 / groups, 3, 2, layout == ChannelsLast ? layout : Plain);
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t how;
  OK(cudnnCreateFilterDescriptor(&filter));
  OK(cudnnSetFilter4dDescriptor(filter, type, layout == ChannelsLast ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW, w.n, w.c, w.h, w.w));
  OK(cudnnCreateConvolutionDescriptor(&how));
  OK(cudnnSetConvolutionGroupCount(how, groups));
  OK(cudnnSetConvolution2dDescriptor(how, 1, 0, 2, 1, 1, 2, mode, CUDNN_DATA_FLOAT));
  int n, c, h, width, count;
  OK(cudnnGetConvolution2dForwardOutputDim(how, x.about, filter, &n, &c, &h, &width));
  EXPECT(n == 2 && c == 2 && h == 3 && width == 2);
  const auto loops = [&](const Values& in, const Values& taps) {
    Values out(y.start.size());
    LOOP(a, 2) LOOP(k, 2) LOOP(p, 3) LOOP(q, 2) LOOP(b, w.c) LOOP(r, 3) LOOP(s, 2) {
      const int row = 2 * p - 1 + r, tap = mode == CUDNN_CONVOLUTION ? w.index(k, b, 2 - r, 1 - s) : w.index(k, b, r, s);
      if (row >= 0 && row < 5) out[y.index(a, k, p, q)] += in[x.index(a, (groups - 1) * k * w.c + b, row, q + 2 * s)] * taps[tap];
    }
    return out;
  };
  cudnnConvolutionFwdAlgoPerf_t found[3];
  OK(cudnnFindConvolutionForwardAlgorithm(handle, x.about, filter, how, y.about, 3, &count, found));
  EXPECT(count == 2 && found[0].status == CUDNN_STATUS_SUCCESS && found[1].determinism == CUDNN_DETERMINISTIC);
  size_t size = 1;
  OK(cudnnGetConvolutionBackwardDataWorkspaceSize(handle, filter, y.about, how, x.about, CUDNN_CONVOLUTION_BWD_DATA_ALGO_0, &size));
  OK(cudnnGetConvolutionBackwardFilterWorkspaceSize(handle, x.about, y.about, how, filter, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0, &size));
  OK(cudnnConvolutionForward(handle, &alpha, x.about, x.data(), filter, w.data(), how, found[0].algo, nullptr, size, &beta, y.about, y.output()));
  EXPECT(y.blends(loops(x.start, w.start)));
  OK(cudnnConvolutionBackwardData(handle, &alpha, filter, w.data(), dy.about, dy.data(), how, CUDNN_CONVOLUTION_BWD_DATA_ALGO_1, nullptr, 0, &beta, dx.about, dx.output()));
  EXPECT(dx.blends(gradient([&](const Values& in) { return loops(in, w.start); }, x.start, dy.start)));
  OK(cudnnConvolutionBackwardFilter(handle, &alpha, x.about, x.data(), dy.about, dy.data(), how, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3, nullptr, 0, &beta, filter, dw.output()));
  EXPECT(dw.blends(gradient([&](const Values& taps) { return loops(x.start, taps); }, w.start, dy.start)));

  Tensor bias(1, 2, 1, 1), z(y);
  cudnnActivationDescriptor_t relu;
  OK(cudnnCreateActivationDescriptor(&relu));
  OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
  Values expected = loops(x.start, w.start);
  LOOP(i, expected.size()) expected[i] = std::fmax(0, alpha * expected[i] + beta * z.start[i] + bias.start[i / 6 % 2]);
  const int searches = mock_searches;
  for (Tensor* out : {&y, &z}) {
    OK(cudnnConvolutionBiasActivationForward(handle, &alpha, x.about, x.data(), filter, w.data(), how, found[0].algo, nullptr, 0, &beta, z.about, z.data(), bias.about,
                                             bias.data(), relu, out->about, out->data()));
    EXPECT(out->is(expected));
  }
  EXPECT(mock_searches == searches);
  EXPECT(cudnnConvolutionForward(handle, &one, x.about, x.data(), filter, w.data(), how, found[0].algo, nullptr, 0, &zero, x.about, dx.data()) == CUDNN_STATUS_BAD_PARAM);
  cudnnDestroyActivationDescriptor(relu), cudnnDestroyConvolutionDescriptor(how), cudnnDestroyFilterDescriptor(filter);
}

static void biases() {
  Tensor bias(1, 3, 1, 1), y(2, 3, 2, 2), dy(y), db(1, 3, 1, 1), product(y), copy(2, 3, 2, 2, Plain);
  const Function spread = [&](const Values& each) { Values out(24); LOOP(i, 24) out[i] = each[i / 4 % 3]; return out; };
  OK(cudnnAddTensor(handle, &alpha, bias.about, bias.data(), &beta, y.about, y.output()));
  EXPECT(y.blends(spread(bias.start)));
  OK(cudnnConvolutionBackwardBias(handle, &alpha, dy.about, dy.data(), &beta, db.about, db.output()));
  EXPECT(db.blends(gradient(spread, bias.start, dy.start)));
  OK(cudnnTransformTensor(handle, &alpha, dy.about, dy.data(), &beta, copy.about, copy.output()));
  EXPECT(copy.blends(dy.start));
  cudnnOpTensorDescriptor_t how;
  OK(cudnnCreateOpTensorDescriptor(&how));
  OK(cudnnSetOpTensorDescriptor(how, CUDNN_OP_TENSOR_MUL, CUDNN_DATA_FLOAT, CUDNN_PROPAGATE_NAN));
  OK(cudnnOpTensor(handle, how, &alpha, dy.about, dy.data(), &one, bias.about, bias.data(), &beta, product.about, product.output()));
  Values expected = spread(bias.start);
  LOOP(i, 24) expected[i] *= dy.start[i];
  EXPECT(product.blends(expected));
  OK(cudnnScaleTensor(handle, dy.about, dy.data(), &alpha));
  LOOP(i, 24) expected[i] = alpha * dy.start[i];
  EXPECT(dy.is(expected));
  cudnnDestroyOpTensorDescriptor(how);
}

// Runs a layer both ways. The calls get x, y, dy and dx.
#define LAYER(like, loops, forward, backward) { \
    Tensor y(like), dy(y), dx(x); \
    OK(forward); \
    EXPECT(y.blends(loops(x.start))); \
    y.fill(loops(x.start)); \
    OK(backward); \
    EXPECT(dx.blends(gradient(loops, x.start, dy.start))); \
  }
#define IN(tensor) tensor.about, tensor.data()
#define OUT(tensor) &beta, tensor.about, tensor.output()

static void layers() {
  Tensor x(2, 4, 3, 4), pooled(2, 4, 2, 3);
  cudnnActivationDescriptor_t activation;
  OK(cudnnCreateActivationDescriptor(&activation));
  LOOP(mode, 5) LOOP(nans, 2) {
    const Function loops = [&](Values v) {
      for (double& it : v) it = Values{1 / (1 + std::exp(-it)), std::fmax(it, 0), std::tanh(it), std::fmin(std::fmax(it, 0), 0.5), it > 0 ? it : 0.5 * std::expm1(it)}[mode];
      return v;
    };
    OK(cudnnSetActivationDescriptor(activation, cudnnActivationMode_t(mode), cudnnNanPropagation_t(nans), 0.5));
    LAYER(x, loops, cudnnActivationForward(handle, activation, &alpha, IN(x), OUT(y)), cudnnActivationBackward(handle, activation, &alpha, IN(y), IN(dy), IN(x), OUT(dx)))
  }
  OK(cudnnSetActivationDescriptor(activation, CUDNN_ACTIVATION_SWISH, CUDNN_PROPAGATE_NAN, 0));
  EXPECT(cudnnActivationForward(handle, activation, &one, IN(x), &zero, IN(x)) == CUDNN_STATUS_NOT_SUPPORTED);
  cudnnDestroyActivationDescriptor(activation);

  for (auto algorithm : {CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_LOG}) for (auto mode : {CUDNN_SOFTMAX_MODE_INSTANCE, CUDNN_SOFTMAX_MODE_CHANNEL}) {
    const Function loops = [&](Values v) {
      const auto group = [&](int i) { return i / 48 * 12 + (mode == CUDNN_SOFTMAX_MODE_CHANNEL ? i % 12 : 0); };
      Values sums(24);
      LOOP(i, 96) sums[group(i)] += std::exp(v[i]);
      LOOP(i, 96) v[i] = algorithm == CUDNN_SOFTMAX_LOG ? v[i] - std::log(sums[group(i)]) : std::exp(v[i]) / sums[group(i)];
      return v;
    };
    LAYER(x, loops, cudnnSoftmaxForward(handle, algorithm, mode, &alpha, IN(x), OUT(y)), cudnnSoftmaxBackward(handle, algorithm, mode, &alpha, IN(y), IN(dy), OUT(dx)))
  }

  cudnnPoolingDescriptor_t pooling;
  OK(cudnnCreatePoolingDescriptor(&pooling));
  LOOP(mode, 4) {
    const Function loops = [&](const Values& v) {
      Values out;
      LOOP(plane, 8) LOOP(p, 2) LOOP(q, 3) {
        double most = -9, sum = 0, count = 0;
        for (int row = 2 * p - 1; row < 2 * p + 2; ++row) LOOP(s, 2) if (row >= 0 && row < 3) most = std::fmax(most, v[plane * 12 + row * 4 + q + s]), sum += v[plane * 12 + row * 4 + q + s], ++count;
        out.push_back(mode == CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING ? sum / 6 : mode == CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING ? sum / count : most);
      }
      return out;
    };
    OK(cudnnSetPooling2dDescriptor(pooling, cudnnPoolingMode_t(mode), CUDNN_PROPAGATE_NAN, 3, 2, 1, 0, 2, 1));
    LAYER(pooled, loops, cudnnPoolingForward(handle, pooling, &alpha, IN(x), OUT(y)), cudnnPoolingBackward(handle, pooling, &alpha, IN(y), IN(dy), IN(x), OUT(dx)))
  }
  cudnnDestroyPoolingDescriptor(pooling);

  cudnnLRNDescriptor_t response;
  OK(cudnnCreateLRNDescriptor(&response));
  for (int width : {3, 4}) {
    const Function loops = [&](const Values& v) {
      Values out(v);
      LOOP(i, 96) {
        double sum = 0;
        LOOP(step, width) if (const int c = i / 12 % 4 - (width - 1) / 2 + step; c >= 0 && c < 4) sum += std::pow(v[i / 48 * 48 + c * 12 + i % 12], 2);
        out[i] /= std::pow(2 + 0.9 / width * sum, 0.75);
      }
      return out;
    };
    const cudnnLRNMode_t mode = CUDNN_LRN_CROSS_CHANNEL_DIM1;
    OK(cudnnSetLRNDescriptor(response, width, 0.9, 0.75, 2));
    LAYER(x, loops, cudnnLRNCrossChannelForward(handle, response, mode, &alpha, IN(x), OUT(y)),
          cudnnLRNCrossChannelBackward(handle, response, mode, &alpha, IN(y), IN(dy), IN(x), OUT(dx)))
  }
  cudnnDestroyLRNDescriptor(response);
}

static void normalisation(cudnnBatchNormMode_t mode) {
  const int side = mode == CUDNN_BATCHNORM_PER_ACTIVATION ? 2 : 1, groups = 3 * side * side, count = 48 / groups;
  const auto each = [&] { return Tensor(1, 3, side, side, Plain, CUDNN_DATA_FLOAT); };
  const auto group = [&](int i) { return side == 2 ? i % 12 : i / 4 % 3; };
  Tensor x(4, 3, 2, 2), scale = each(), bias = each(), mean = each(), variance = each(), saved = each(), inverse = each(), d_scale = each(), d_bias = each();
  OK(cudnnDeriveBNTensorDescriptor(scale.about, x.about, mode));
  Values means, variances;
  const auto normalised = [&](Values v, const Values& scales, const Values& biases) {
    means = variances = Values(groups);
    LOOP(i, 48) means[group(i)] += v[i] / count;
    LOOP(i, 48) variances[group(i)] += std::pow(v[i] - means[group(i)], 2) / count;
    LOOP(i, 48) v[i] = scales[group(i)] * (v[i] - means[group(i)]) / std::sqrt(variances[group(i)] + 0.1) + biases[group(i)];
    return v;
  };
  const Function loops = [&](const Values& v) { return normalised(v, scale.start, bias.start); };
  Tensor y(x), dy(x), dx(x), inferred(x);
  OK(cudnnBatchNormalizationForwardTraining(handle, mode, &alpha, &beta, IN(x), y.about, y.output(), IN(scale), bias.data(), 0.25, mean.data(), variance.data(), 0.1,
                                            saved.data(), inverse.data()));
  EXPECT(y.blends(loops(x.start)) && saved.is(means));
  Values running(variances);
  LOOP(i, groups) running[i] = 0.75 * variance.start[i] + 0.25 * variances[i] * count / (count - 1);
  EXPECT(variance.is(running));
  variance.fill(variances);
  OK(cudnnBatchNormalizationForwardInference(handle, mode, &alpha, &beta, IN(x), inferred.about, inferred.output(), IN(scale), bias.data(), saved.data(), variance.data(), 0.1));
  EXPECT(inferred.blends(loops(x.start)));
  OK(cudnnBatchNormalizationBackward(handle, mode, &alpha, &beta, &alpha, &beta, IN(x), IN(dy), dx.about, dx.output(), IN(scale), d_scale.output(), d_bias.output(), 0.1,
                                     saved.data(), inverse.data()));
  EXPECT(dx.blends(gradient(loops, x.start, dy.start)));
  EXPECT(d_scale.blends(gradient([&](const Values& v) { return normalised(x.start, v, bias.start); }, scale.start, dy.start)));
  EXPECT(d_bias.blends(gradient([&](const Values& v) { return normalised(x.start, scale.start, v); }, bias.start, dy.start)));
}

static void dropout() {
  Tensor x(4, 4, 4, 4), y(x), dy(x), dx(x);
  size_t states_size, mask_size;
  OK(cudnnDropoutGetStatesSize(handle, &states_size));
  OK(cudnnDropoutGetReserveSpaceSize(x.about, &mask_size));
  std::vector<char> states(states_size, 1), mask(mask_size);
  std::vector<Values> runs;
  cudnnDropoutDescriptor_t how;
  OK(cudnnCreateDropoutDescriptor(&how));
  LOOP(run, 3) {
    OK((run == 1 ? cudnnRestoreDropoutDescriptor : cudnnSetDropoutDescriptor)(how, handle, 0.25, states.data(), states_size, 7));
    OK(cudnnDropoutForward(handle, how, IN(x), IN(y), mask.data(), mask_size));
    OK(cudnnDropoutBackward(handle, how, IN(dy), IN(dx), mask.data(), mask_size));
    Values kept(x.start), slopes(dy.start);
    int dropped = 0;
    LOOP(i, 256) dropped += y.get(i) == 0, kept[i] *= (y.get(i) != 0) / 0.75, slopes[i] *= (y.get(i) != 0) / 0.75;
    EXPECT(y.is(kept) && dx.is(slopes) && dropped > 40 && dropped < 90);
    runs.push_back(y.values());
  }
  EXPECT(runs[0] != runs[1] && runs[0] == runs[2]);
  cudnnDestroyDropoutDescriptor(how);
}

int main() {
  OK(cudnnCreate(&handle));
  const float factors[][2] = {{1, 0}, {1, 1}, {-0.375f, 0}, {0.75f, -1.5f}};
  for (Layout each : {Plain, ChannelsLast, WithGaps}) for (auto element : {CUDNN_DATA_FLOAT, CUDNN_DATA_HALF}) for (const float* pair : factors) {
    layout = each, type = element, alpha = pair[0], beta = pair[1];
    for (auto mode : {CUDNN_CROSS_CORRELATION, CUDNN_CONVOLUTION}) convolutions(mode, 1), convolutions(mode, 2);
    for (auto mode : {CUDNN_BATCHNORM_PER_ACTIVATION, CUDNN_BATCHNORM_SPATIAL_PERSISTENT}) normalisation(mode);
    biases(), layers(), dropout();
  }
  Tensor doubles(1, 1, 1, 1, Plain, CUDNN_DATA_DOUBLE);
  EXPECT(cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_FAST, CUDNN_SOFTMAX_MODE_CHANNEL, &one, IN(doubles), &zero, IN(doubles)) == CUDNN_STATUS_NOT_SUPPORTED);
  OK(cudnnDestroy(handle));
  EXPECT(mock_objects == 0);
  std::puts("all agree");
}
