// CUDA's surface functions take a boundary mode, and HIP's don't.
#if defined(__HIP__) && !defined(HIPIFY_HAS_SURFACES)
#define HIPIFY_HAS_SURFACES
#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_SURFACE(name, Data, parameters, place)                                                            \
  template <class Value>                                                                                         \
  __device__ inline void name(Data data, hipSurfaceObject_t surface, HIPIFY_LIST parameters, hipSurfaceBoundaryMode) { \
    name(data, surface, HIPIFY_LIST place);                                                                      \
  }
HIPIFY_SURFACE(surf1Dwrite, Value, (int x), (x))
HIPIFY_SURFACE(surf2Dwrite, Value, (int x, int y), (x, y))
HIPIFY_SURFACE(surf3Dwrite, Value, (int x, int y, int z), (x, y, z))
HIPIFY_SURFACE(surf1DLayeredwrite, Value, (int x, int layer), (x, layer))
HIPIFY_SURFACE(surf2DLayeredwrite, Value, (int x, int y, int layer), (x, y, layer))
HIPIFY_SURFACE(surf2Dread, Value*, (int x, int y), (x, y))
HIPIFY_SURFACE(surf3Dread, Value*, (int x, int y, int z), (x, y, z))
HIPIFY_SURFACE(surf2DLayeredread, Value*, (int x, int y, int layer), (x, y, layer))
#undef HIPIFY_SURFACE
#undef HIPIFY_LIST
#endif
