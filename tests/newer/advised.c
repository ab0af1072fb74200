// Takes the place of HIP's two functions, and prints the size and the place that each call names.
#include <stddef.h>
#include <stdio.h>

struct place { int type, id; };
enum { ON_DEVICE = 1, ON_HOST = 2, HOST_ID = -1 };

int hipMemAdvise_v2(const void* start, size_t size, int advice, struct place place) {
  if (place.type == ON_HOST) printf("%zu:host ", size);
  if (place.type == ON_DEVICE) printf("%zu:%d ", size, place.id);
  return 0;
}

int hipMemAdvise(const void* start, size_t size, int advice, int device) {
  return hipMemAdvise_v2(start, size, advice, (struct place){device == HOST_ID ? ON_HOST : ON_DEVICE, device});
}
