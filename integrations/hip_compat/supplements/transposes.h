// hipCUB transposes by warps only in blocks of whole waves. A transpose of the whole block gives each thread the same items.
#if defined(HIPIFY_SEES_CUB) && defined(__HIP__) && !defined(HIPIFY_HAS_TRANSPOSES)
#define HIPIFY_HAS_TRANSPOSES
#include <hipcub/block/block_load.hpp>
#include <hipcub/block/block_store.hpp>
#define HIPIFY_BY_BLOCK(Class, by_warp, by_block)                                                                 \
  template <class Item, int X, int Count, int Y, int Z>                                                           \
  class Class<Item, X, Count, by_warp, Y, Z> : public Class<Item, X, Count, by_block, Y, Z> {                     \
    using Plain = Class<Item, X, Count, by_block, Y, Z>;                                                          \
                                                                                                                  \
   public:                                                                                                        \
    using Plain::Plain;                                                                                           \
  };
namespace hipcub {
HIPIFY_BY_BLOCK(BlockLoad, BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_TRANSPOSE)
HIPIFY_BY_BLOCK(BlockStore, BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_TRANSPOSE)
}  // namespace hipcub
#endif
