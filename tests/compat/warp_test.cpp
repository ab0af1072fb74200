// Runs the warp part on a model of a wave, and compares it with CUDA's documented results, which are
// worked out here for one 32-lane warp at a time. Takes the wave's width as its argument.
#define HIPIFY_USE_WARP
#include <cstdlib>

#include "expect.h"
#include "hipify_compat.h"

#ifdef WIDENED
// What a port gets from only widening the mask: HIP's own functions, which span the wave.
#define hipify_ballot_sync(members, predicate) unsigned(__ballot(predicate) & (members | (unsigned long long)members << 32))
#endif

static unsigned lane() { return wave::current % 32; }
static int value_of(unsigned thread) { return int(thread * 37 % 11) - 4 + int(thread / 32) * 3; }
// The value in a lane of the calling thread's own warp.
static int in_lane(unsigned other) { return value_of(wave::current / 32 * 32 + other); }

static void shuffles(unsigned members) {
  const int mine = in_lane(lane());
  auto check = [&](int got, unsigned source) { EXPECT(!(members >> source & 1) || got == in_lane(source)); };
  for (unsigned size = 1; size <= 32; size *= 2) {
    const unsigned first = lane() / size * size, last = first + size - 1;
    for (unsigned step : {0u, 1u, 3u, 8u, 16u, 31u}) {
      check(hipify_shfl_sync(members, mine, step + size, size), first + step % size);
      check(hipify_shfl_up_sync(members, mine, step, size), lane() < first + step ? lane() : lane() - step);
      check(hipify_shfl_down_sync(members, mine, step, size), lane() + step > last ? lane() : lane() + step);
      check(hipify_shfl_xor_sync(members, mine, step, size), (lane() ^ step) > last ? lane() : lane() ^ step);
    }
  }
  const unsigned leader = __builtin_ctz(members);
  check(hipify_shfl_down(mine, 16), lane() < 16 ? lane() + 16 : lane());
  EXPECT(hipify_shfl_sync(members, mine * 1e100, leader) == in_lane(leader) * 1e100);
  EXPECT(hipify_shfl_sync(members, __half{(unsigned short)mine}, leader).bits == (unsigned short)in_lane(leader));
}

static void votes(unsigned members) {
  const int mine = in_lane(lane());
  unsigned positive = 0, equal = 0, either = 0, both = ~0u, odd = 0;
  int sum = 0, least = INT32_MAX, most = INT32_MIN;
  for (unsigned other = 0; other < 32; ++other) {
    if (!(members >> other & 1)) continue;
    const int value = in_lane(other);
    positive |= unsigned(value > 0) << other;
    equal |= unsigned(value == mine) << other;
    sum += value, either |= value, both &= value, odd ^= value;
    least = value < least ? value : least;
    most = value > most ? value : most;
  }
  const bool is_upper = wave::current >= 32;
  EXPECT(hipify_ballot_sync(members, mine > 0) == positive);
  EXPECT(hipify_any_sync(members, is_upper) == is_upper);
  EXPECT(hipify_all_sync(members, is_upper) == is_upper);
  EXPECT(hipify_uni_sync(members, is_upper));
  EXPECT(hipify_all_sync(members, mine > 0) == (positive == members));
  EXPECT(hipify_match_any_sync(members, mine) == equal);
  EXPECT(hipify_match_any_sync(members, (long long)mine * (1ll << 40)) == equal);
  int agree;
  EXPECT(hipify_match_all_sync(members, int(is_upper), &agree) == members && agree);
  EXPECT(hipify_match_all_sync(members, mine, &agree) == (equal == members ? members : 0));
  EXPECT(hipify_reduce_add_sync(members, mine) == sum);
  EXPECT(hipify_reduce_min_sync(members, mine) == least);
  EXPECT(hipify_reduce_max_sync(members, mine) == most);
  EXPECT(hipify_reduce_and_sync(members, mine) == both);
  EXPECT(hipify_reduce_or_sync(members, mine) == either);
  EXPECT(hipify_reduce_xor_sync(members, mine) == odd);
  hipify_syncwarp(members);
}

// The lanes in `members` run the functions together, and the others have left.
static void only(unsigned members) {
  if (!(members >> lane() & 1)) return;
  EXPECT(hipify_activemask() == members);
  EXPECT(hipify_lane_id() == lane() && hipify_lanemask_lt() == (1u << lane()) - 1 && hipify_lanemask_gt() == ~1u << lane());
  shuffles(members);
  votes(members);
}

int main(int, char** arguments) {
  const unsigned width = std::atoi(arguments[1]);
  for (unsigned members : {~0u, 0xffffu, 0xaaaaaaaau, 0x80010006u}) {
    wave::run(width, width, [=] { only(members); });
    // A block of 32 threads half fills a wave of 64.
    wave::run(width, 32, [=] { only(members); });
    // The two warps run together with different masks, and then on different branches.
    wave::run(width, width, [=] { only(wave::current < 32 ? members : 0xfff0u); });
    wave::run(width, width, [=] { wave::take_branch(wave::current < 32), only(members); });
  }
  // A block that ends inside a warp.
  wave::run(width, width - 12, [=] { only(wave::current < width - 32 ? ~0u : 0xfffffu); });
  // Every lane runs, and each half of a warp names only itself.
  wave::run(width, width, [] { votes(lane() < 16 ? 0xffffu : 0xffff0000u); });

  int size, threads;
  hipify_device_get_attribute(&size, hipDeviceAttributeWarpSize, 0);
  hipify_device_get_attribute(&threads, hipDeviceAttributeMaxThreadsPerBlock, 0);
  EXPECT(size == 32 && threads == 1024 && HIPIFY_WARP_SIZE_OF(64) == 32);
  return verdict();
}
