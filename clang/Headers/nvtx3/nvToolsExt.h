//===- nvToolsExt.h - Annotations for profilers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No tool ever listens, so each call does what NVTX does then: nothing. There
// is no library to link.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXT_H
#define HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXT_H

#define NVTX_VERSION 3

#include <stddef.h>
#include <stdint.h>

/// What pushing and popping return when nothing counts the depth.
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;

typedef enum nvtxColorType_t {
  NVTX_COLOR_UNKNOWN,
  NVTX_COLOR_ARGB
} nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_v2, nvtxEventAttributes_t;

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

#define __HEDDLE_NVTX(type, name, parameters, result)                          \
  _Pragma("GCC diagnostic push") _Pragma(                                      \
      "GCC diagnostic ignored \"-Wunused-parameter\"") static __inline__ type  \
      nvtx##name parameters {                                                  \
    return result;                                                             \
  }                                                                            \
  _Pragma("GCC diagnostic pop")

// Defines the forms of a call that end in a narrow and a wide string.
#define __HEDDLE_NVTX_TEXT(type, name, result, ...)                            \
  __HEDDLE_NVTX(type, name##A, (__VA_ARGS__ char *__text), result)             \
  __HEDDLE_NVTX(type, name##W, (__VA_ARGS__ wchar_t * __text), result)

// Defines all forms of a call that marks a moment or starts a range.
#define __HEDDLE_NVTX_EVENT(type, name, result)                                \
  __HEDDLE_NVTX_TEXT(type, name, result, const)                                \
  __HEDDLE_NVTX(type, name##Ex, (const nvtxEventAttributes_t *__event),        \
                result)                                                        \
  __HEDDLE_NVTX(                                                               \
      type, Domain##name##Ex,                                                  \
      (nvtxDomainHandle_t __domain, const nvtxEventAttributes_t *__event),     \
      result)

// clang-format off
__HEDDLE_NVTX_EVENT(void, Mark, )
__HEDDLE_NVTX_EVENT(nvtxRangeId_t, RangeStart, 0)
__HEDDLE_NVTX_EVENT(int, RangePush, NVTX_NO_PUSH_POP_TRACKING)
__HEDDLE_NVTX(void, RangeEnd, (nvtxRangeId_t __range), )
__HEDDLE_NVTX(void, DomainRangeEnd, (nvtxDomainHandle_t __domain, nvtxRangeId_t __range), )
__HEDDLE_NVTX(int, RangePop, (void), NVTX_NO_PUSH_POP_TRACKING)
__HEDDLE_NVTX(int, DomainRangePop, (nvtxDomainHandle_t __domain), NVTX_NO_PUSH_POP_TRACKING)

__HEDDLE_NVTX(void, Initialize, (const void *__reserved), )
__HEDDLE_NVTX_TEXT(nvtxDomainHandle_t, DomainCreate, 0, const)
__HEDDLE_NVTX(void, DomainDestroy, (nvtxDomainHandle_t __domain), )
__HEDDLE_NVTX_TEXT(nvtxStringHandle_t, DomainRegisterString, 0, nvtxDomainHandle_t __domain, const)
__HEDDLE_NVTX_TEXT(void, DomainNameCategory, , nvtxDomainHandle_t __domain, uint32_t __category, const)
__HEDDLE_NVTX_TEXT(void, NameCategory, , uint32_t __category, const)
__HEDDLE_NVTX_TEXT(void, NameOsThread, , uint32_t __thread_id, const)
// clang-format on

#ifdef UNICODE
#define __HEDDLE_NVTX_NATIVE(name) name##W
#else
#define __HEDDLE_NVTX_NATIVE(name) name##A
#endif

#define nvtxDomainCreate __HEDDLE_NVTX_NATIVE(nvtxDomainCreate)
#define nvtxDomainNameCategory __HEDDLE_NVTX_NATIVE(nvtxDomainNameCategory)
#define nvtxDomainRegisterString __HEDDLE_NVTX_NATIVE(nvtxDomainRegisterString)
#define nvtxMark __HEDDLE_NVTX_NATIVE(nvtxMark)
#define nvtxNameCategory __HEDDLE_NVTX_NATIVE(nvtxNameCategory)
#define nvtxNameOsThread __HEDDLE_NVTX_NATIVE(nvtxNameOsThread)
#define nvtxRangePush __HEDDLE_NVTX_NATIVE(nvtxRangePush)
#define nvtxRangeStart __HEDDLE_NVTX_NATIVE(nvtxRangeStart)

#endif // HEDDLE_CLANG_HEADERS_NVTX3_NVTOOLSEXT_H
