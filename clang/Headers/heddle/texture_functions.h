//===- texture_functions.h - Textures and surfaces in kernels -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_FUNCTIONS_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_FUNCTIONS_H

#include "operations.h"
#include "texture_references.h"

namespace __heddle {

/// The size of one channel of a vector or a scalar.
template <class _Tp, class = void> struct __channel {
  static constexpr unsigned __size = sizeof(_Tp);
};
template <class _Tp> struct __channel<_Tp, decltype(void(&_Tp::x))> {
  static constexpr unsigned __size = sizeof(_Tp::x);
};

/// The four words that a texture operation gives, and the _Tp in them.
template <class _Tp> struct __texel {
  static constexpr unsigned __size = __channel<_Tp>::__size;
  static constexpr unsigned __channels = sizeof(_Tp) / __size;
  static_assert(__size <= 4 && __channels <= 4,
                "a texel has up to four channels of up to 32 bits");

  __HEDDLE_DEVICE _Tp __get() const {
    _Tp __value;
#pragma unroll
    for (unsigned __i = 0; __i < __channels; ++__i)
      __builtin_memcpy((char *)&__value + __i * __size, &__words[__i], __size);
    return __value;
  }

  unsigned __words[4];
};

/// What a texture<> variable of _Tp gives.
template <class _Tp, cudaTextureReadMode, unsigned = __texel<_Tp>::__channels>
struct __read : __identity<_Tp> {};
template <class _Tp>
struct __read<_Tp, cudaReadModeNormalizedFloat, 1>
    : ::std::conditional<__is_class(_Tp), float1, float> {};
template <class _Tp>
struct __read<_Tp, cudaReadModeNormalizedFloat, 2> : __identity<float2> {};
template <class _Tp>
struct __read<_Tp, cudaReadModeNormalizedFloat, 4> : __identity<float4> {};

/// What tex2Dgather gives for such a variable.
template <class _Tp, class = void> struct __four;
template <class _Tp>
struct __four<_Tp, decltype(void(&_Tp::x))> : __four<decltype(_Tp::x)> {};
template <> struct __four<char> : __identity<char4> {};
template <> struct __four<signed char> : __identity<char4> {};
template <> struct __four<unsigned char> : __identity<uchar4> {};
template <> struct __four<short> : __identity<short4> {};
template <> struct __four<unsigned short> : __identity<ushort4> {};
template <> struct __four<int> : __identity<int4> {};
template <> struct __four<unsigned> : __identity<uint4> {};
template <> struct __four<float> : __identity<float4> {};

/// The object in a texture<> or surface<> variable.
template <class _Variable>
__HEDDLE_DEVICE unsigned long long __object_in(const _Variable &__variable) {
  return *(const unsigned long long *)&__variable;
}

/// Lets the surface functions take an object or a variable.
struct __surface {
  __HEDDLE_DEVICE __surface(cudaSurfaceObject_t __object)
      : __object(__object) {}
  template <class _Tp, int _Shape>
  __HEDDLE_DEVICE __surface(const surface<_Tp, _Shape> &__variable)
      : __object(__object_in(__variable)) {}

  template <class _Tp>
  __HEDDLE_DEVICE _Tp *__at(int __x, int __y, int __z,
                            cudaSurfaceBoundaryMode __mode) const {
    return (_Tp *)__HEDDLE_OP(surface_address)(__object, __x, __y, __z,
                                               sizeof(_Tp), __mode);
  }

  cudaSurfaceObject_t __object;
};

template <class _Vector>
__HEDDLE_DEVICE float __level(cudaTextureObject_t __object, _Vector __along_x,
                              _Vector __along_y) {
  float __a[4] = {}, __b[4] = {};
  __builtin_memcpy(__a, &__along_x, sizeof __along_x);
  __builtin_memcpy(__b, &__along_y, sizeof __along_y);
  return __builtin_fmaxf(
      __HEDDLE_OP(texture_level)(__object, __a[0], __a[1], __a[2]),
      __HEDDLE_OP(texture_level)(__object, __b[0], __b[1], __b[2]));
}

/// How far a change of direction moves a point on a cube's face.
__HEDDLE_DEVICE float __on_face(float __x, float __y, float __z, float4 __d) {
  using ::fabsf;
  float3 __p = {__x, __y, __z}, __c = {__d.x, __d.y, __d.z};
  // Rotates the major axis into z.
  if (fabsf(__x) > fabsf(__z) && fabsf(__x) > fabsf(__y))
    __p = {__y, __z, __x}, __c = {__d.y, __d.z, __d.x};
  else if (fabsf(__y) > fabsf(__z))
    __p = {__z, __x, __y}, __c = {__d.z, __d.x, __d.y};
  float __s = __c.x * __p.z - __p.x * __c.z,
        __t = __c.y * __p.z - __p.y * __c.z;
  return __builtin_sqrtf(__s * __s + __t * __t) / (2 * __p.z * __p.z);
}

} // namespace __heddle

#define __HEDDLE_LIST(...) __VA_ARGS__

//--- Textures

// Defines the three forms of a fetch: on an object, into a pointer, and on a
// variable. The rest of the operands is the call that fills __t.
#define __HEDDLE_FETCH(name, result, parameters, arguments, ...)               \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE _Tp name(cudaTextureObject_t __o,                            \
                           __HEDDLE_LIST parameters) {                         \
    ::__heddle::__texel<_Tp> __t;                                              \
    __VA_ARGS__;                                                               \
    return __t.__get();                                                        \
  }                                                                            \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE void name(_Tp *__out, cudaTextureObject_t __o,               \
                            __HEDDLE_LIST parameters) {                        \
    *__out = name<_Tp>(__o, __HEDDLE_LIST arguments);                          \
  }                                                                            \
  template <class _Tp, int _Shape, cudaTextureReadMode _Mode,                  \
            class _Read = typename ::__heddle::__read<_Tp, _Mode>::type,       \
            class _Result = result>                                            \
  __HEDDLE_DEVICE _Result name(const texture<_Tp, _Shape, _Mode> &__variable,  \
                               __HEDDLE_LIST parameters) {                     \
    return name<_Result>(::__heddle::__object_in(__variable),                  \
                         __HEDDLE_LIST arguments);                             \
  }

// Defines the plain, Lod and Grad fetches of one shape. `point` is x, y, z and
// the layer, and `slopes` turns the gradients into the operands of __level.
#define __HEDDLE_SHAPE(name, shape, parameters, arguments, point, gradient,    \
                       slopes)                                                 \
  __HEDDLE_FETCH(name, _Read, parameters, arguments,                           \
                 __HEDDLE_OP(texture_sample)(__o, __t.__channels, shape,       \
                                             __HEDDLE_LIST point,              \
                                             __t.__words))                     \
  __HEDDLE_FETCH(name##Lod, _Read, (__HEDDLE_LIST parameters, float __lod),    \
                 (__HEDDLE_LIST arguments, __lod),                             \
                 __HEDDLE_OP(texture_sample_level)(__o, __t.__channels, shape, \
                                                   __HEDDLE_LIST point, __lod, \
                                                   __t.__words))               \
  __HEDDLE_FETCH(name##Grad, _Read,                                            \
                 (__HEDDLE_LIST parameters, gradient __dx, gradient __dy),     \
                 (__HEDDLE_LIST arguments, __dx, __dy),                        \
                 __HEDDLE_OP(texture_sample_level)(                            \
                     __o, __t.__channels, shape, __HEDDLE_LIST point,          \
                     ::__heddle::__level(__o, slopes(__dx), slopes(__dy)),     \
                     __t.__words))

#define __HEDDLE_ON_FACE(change) ::__heddle::__on_face(__x, __y, __z, change)

// clang-format off
__HEDDLE_FETCH(tex1Dfetch, _Read, (int __x), (__x),
               __HEDDLE_OP(texture_fetch)(__o, __t.__channels, __x, __t.__words))
__HEDDLE_FETCH(tex2Dgather, typename ::__heddle::__four<_Read>::type,
               (float __x, float __y, int __channel = 0), (__x, __y, __channel),
               __HEDDLE_OP(texture_gather)(__o, __channel, __x, __y, __t.__words))

__HEDDLE_SHAPE(tex1D, 1, (float __x),
               (__x), (__x, 0, 0, 0), float, )
__HEDDLE_SHAPE(tex1DLayered, 1, (float __x, int __layer),
               (__x, __layer), (__x, 0, 0, __layer), float, )
__HEDDLE_SHAPE(tex2D, 2, (float __x, float __y),
               (__x, __y), (__x, __y, 0, 0), float2, )
__HEDDLE_SHAPE(tex2DLayered, 2, (float __x, float __y, int __layer),
               (__x, __y, __layer), (__x, __y, 0, __layer), float2, )
__HEDDLE_SHAPE(tex3D, 3, (float __x, float __y, float __z),
               (__x, __y, __z), (__x, __y, __z, 0), float4, )
__HEDDLE_SHAPE(texCubemap, 4, (float __x, float __y, float __z),
               (__x, __y, __z), (__x, __y, __z, 0), float4, __HEDDLE_ON_FACE)
__HEDDLE_SHAPE(texCubemapLayered, 4, (float __x, float __y, float __z, int __layer),
               (__x, __y, __z, __layer), (__x, __y, __z, __layer), float4, __HEDDLE_ON_FACE)
// clang-format on

//--- Surfaces

// `place` is x in bytes, y and the slice.
#define __HEDDLE_SURFACE(name, parameters, arguments, place)                   \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE _Tp name##read(                                              \
      ::__heddle::__surface __s, __HEDDLE_LIST parameters,                     \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    const _Tp *__element = __s.__at<_Tp>(__HEDDLE_LIST place, __mode);         \
    return __element ? *__element : _Tp();                                     \
  }                                                                            \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE void name##read(                                             \
      _Tp *__out, ::__heddle::__surface __s, __HEDDLE_LIST parameters,         \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    *__out = name##read<_Tp>(__s, __HEDDLE_LIST arguments, __mode);            \
  }                                                                            \
  template <class _Tp>                                                         \
  __HEDDLE_DEVICE void name##write(                                            \
      _Tp __value, ::__heddle::__surface __s, __HEDDLE_LIST parameters,        \
      cudaSurfaceBoundaryMode __mode = cudaBoundaryModeTrap) {                 \
    if (_Tp *__element = __s.__at<_Tp>(__HEDDLE_LIST place, __mode))           \
      *__element = __value;                                                    \
  }

// clang-format off
__HEDDLE_SURFACE(surf1D, (int __x),
                 (__x), (__x, 0, 0))
__HEDDLE_SURFACE(surf1DLayered, (int __x, int __layer),
                 (__x, __layer), (__x, 0, __layer))
__HEDDLE_SURFACE(surf2D, (int __x, int __y),
                 (__x, __y), (__x, __y, 0))
__HEDDLE_SURFACE(surf2DLayered, (int __x, int __y, int __layer),
                 (__x, __y, __layer), (__x, __y, __layer))
__HEDDLE_SURFACE(surf3D, (int __x, int __y, int __z),
                 (__x, __y, __z), (__x, __y, __z))
__HEDDLE_SURFACE(surfCubemap, (int __x, int __y, int __face),
                 (__x, __y, __face), (__x, __y, __face))
__HEDDLE_SURFACE(surfCubemapLayered, (int __x, int __y, int __face),
                 (__x, __y, __face), (__x, __y, __face))
// clang-format on

#undef __HEDDLE_SURFACE
#undef __HEDDLE_ON_FACE
#undef __HEDDLE_SHAPE
#undef __HEDDLE_FETCH
#undef __HEDDLE_LIST

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_TEXTURE_FUNCTIONS_H
