// NVRTC's programs, on hiprtc. A kernel in a string gets CUDA's headers, names and warps, and nvcc's options are translated.
#if HIPIFY_AMD
#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The name and the text of each header. They hold other parts of this file.
static const char* const hipify_rtc_headers[][2] = {
@HEADERS@};

// An option's spelling, whether a value follows, and hiprtc's words for it, where {} is the value. Null is none to be had.
static const struct hipify_rtc_option { const char* name; int has_value; const char* words; } hipify_rtc_options[] = {
{"--device-as-default-execution-space", 0, "-DHIPIFY_RTC_ON_DEVICE"}, {"-default-device", 0, "-DHIPIFY_RTC_ON_DEVICE"},
{"--builtin-initializer-list", 1, ""}, {"-builtin-initializer-list", 1, ""}, {"--builtin-move-forward", 1, ""}, {"-builtin-move-forward", 1, ""},
{"--device-int128", 0, ""}, {"-device-int128", 0, ""}, {"--minimal", 0, ""}, {"-minimal", 0, ""}, {"--no-cache", 0, ""}, {"-no-cache", 0, ""},
{"--no-source-include", 0, ""}, {"-no-source-include", 0, ""}, {"--pch", 0, ""}, {"-pch", 0, ""},
// The headers need C++14.
{"--std=c++03", 0, "-std=c++14"}, {"-std=c++03", 0, "-std=c++14"}, {"--std=c++11", 0, "-std=c++14"}, {"-std=c++11", 0, "-std=c++14"},
@OPTIONS@};

#define HIPIFY_RTC_QUOTED(text) #text
#define HIPIFY_RTC_DEFINED(name) "-D" #name "=" HIPIFY_RTC_QUOTED(name)
static const char* const hipify_rtc_always[] = {HIPIFY_RTC_DEFINED(HIPIFY_CAPABILITY), @ALWAYS@};

#define HIPIFY_RTC_COUNT(array) ((int)(sizeof array / sizeof *array))

// The program's own headers come first, and keep their names.
static inline hiprtcResult hipify_rtc_create_program(hiprtcProgram* program, const char* source, const char* name, int count, const char* const* texts,
                                                     const char* const* names) {
  static const char start[] = "#include \"hipify_rtc.h\"\n#line 1\n";
  if (!source || count < 0 || (count > 0 && (!texts || !names))) return HIPRTC_ERROR_INVALID_INPUT;
  const size_t most = (size_t)(count + HIPIFY_RTC_COUNT(hipify_rtc_headers));
  const char** lists = (const char**)malloc(2 * most * sizeof *lists);
  char* whole = (char*)malloc(sizeof start + strlen(source));
  hiprtcResult result = HIPRTC_ERROR_OUT_OF_MEMORY;
  if (lists && whole) {
    int total = count;
    for (int at = 0; at < count; ++at) lists[at] = names[at], (lists + most)[at] = texts[at];
    for (int ours = 0; ours < HIPIFY_RTC_COUNT(hipify_rtc_headers); ++ours) {
      int at = 0;
      while (at < count && strcmp(names[at], hipify_rtc_headers[ours][0]) != 0) ++at;
      if (at == count) lists[total] = hipify_rtc_headers[ours][0], (lists + most)[total++] = hipify_rtc_headers[ours][1];
    }
    strcat(strcpy(whole, start), source + (strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0));
    result = hiprtcCreateProgram(program, whole, name ? name : "default_program", total, lists + most, lists);
  }
  free(lists), free(whole);
  return result;
}

// The row for an option, and its value if that is in the same word. One that is for a certain value comes first.
static inline const struct hipify_rtc_option* hipify_rtc_find(const char* option, const char** value) {
  for (const struct hipify_rtc_option* row = hipify_rtc_options; row < hipify_rtc_options + HIPIFY_RTC_COUNT(hipify_rtc_options); ++row) {
    const size_t length = strlen(row->name);
    if (strncmp(option, row->name, length) != 0) continue;
    const char next = option[length];
    *value = next ? option + length + 1 : NULL;
    if (!next || (row->has_value && (next == '=' || next == ' '))) return row;
  }
  return NULL;
}

// Each word ends with a zero. A row has few of them, and the value once.
static inline char* hipify_rtc_fill(char* end, const char* words, const char* value) {
  if (!*words) return end;
  for (; *words; ++words) {
    if (*words == '{') end += strlen(strcpy(end, value)), ++words;
    else *end++ = *words == ' ' ? '\0' : *words;
  }
  *end++ = '\0';
  return end;
}

static inline hiprtcResult hipify_rtc_compile_program(hiprtcProgram program, int count, const char* const* options) {
  enum { ROW_SIZE = 128, ROW_WORDS = 4 };
  if (count < 0 || (count > 0 && !options)) return HIPRTC_ERROR_INVALID_INPUT;
  // hiprtc has no bf16 types of its own, and doesn't know where ROCm's headers are.
  const char *named_root = getenv("ROCM_PATH"), *root = named_root && *named_root ? named_root : "/opt/rocm";
  size_t size = 2 * ROW_SIZE + strlen(root);
  for (int at = 0; at < count; ++at) size += strlen(options[at]) + ROW_SIZE;
  const char** words = (const char**)malloc((size_t)(HIPIFY_RTC_COUNT(hipify_rtc_always) + ROW_WORDS * count + 2) * sizeof *words);
  char *text = (char*)malloc(size), *end = text;
  hiprtcResult result = words && text ? HIPRTC_SUCCESS : HIPRTC_ERROR_OUT_OF_MEMORY;
  for (int at = 0; at < count && result == HIPRTC_SUCCESS; ++at) {
    const char* value = NULL;
    const struct hipify_rtc_option* row = hipify_rtc_find(options[at], &value);
    if (row && row->has_value && !value) value = ++at < count ? options[at] : NULL;
    if (!row) end = hipify_rtc_fill(end, *options[at] ? "{}" : "", options[at]);
    else if (!row->words || (row->has_value && !value)) result = HIPRTC_ERROR_INVALID_OPTION;
    else end = hipify_rtc_fill(end, row->words, value);
  }
  if (result == HIPRTC_SUCCESS) {
    end = hipify_rtc_fill(end, "-I{}/include", root);
    int total = 0, has_target = 0;
    for (; total < HIPIFY_RTC_COUNT(hipify_rtc_always); ++total) words[total] = hipify_rtc_always[total];
    for (const char* word = text; word < end; word += strlen(word) + 1) words[total++] = word, has_target |= strncmp(word, "--offload-arch", 14) == 0;
    // hiprtc compiles for the current GPU. With none, it is the one that builds are for.
    int devices = 0;
    if (!has_target && (hipGetDeviceCount(&devices) != hipSuccess || devices == 0)) {
      const char *named = getenv("GPU_ARCH"), *target = named && *named ? named : "gfx942";
      snprintf(end, ROW_SIZE, "--offload-arch=%.*s", (int)strcspn(target, ",; "), target);
      words[total++] = end;
    }
    result = hiprtcCompileProgram(program, total, words);
  }
  free(words), free(text);
  return result;
}
#else
#define hipify_rtc_create_program hiprtcCreateProgram
#define hipify_rtc_compile_program hiprtcCompileProgram
#endif
