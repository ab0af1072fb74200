// Counts failed expectations, and prints the first few.
#pragma once
#include <cstdio>

inline int failures, expectations;

#define EXPECT(condition) \
  (++expectations, (condition) || ++failures > 20 || std::printf("line %d: %s\n", __LINE__, #condition))

inline int verdict() {
  std::printf("%d of %d expectations failed\n", failures, expectations);
  return failures != 0;
}
