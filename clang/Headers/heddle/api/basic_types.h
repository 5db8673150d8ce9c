//===- basic_types.h - Error codes and handles ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_CLANG_HEADERS_HEDDLE_API_BASIC_TYPES_H
#define HEDDLE_CLANG_HEADERS_HEDDLE_API_BASIC_TYPES_H

#include "../../host_defines.h"
#include "../../vector_types.h"

#include <limits.h>
#include <stddef.h>

#define CUDART_CB

typedef enum cudaError {
#define __HEDDLE_ERROR(name, value, description) name = value,
#include "errors.def"
} cudaError_t;

// The tags are shared with the driver API, and appear in mangled names.
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUuserObject_st *cudaUserObject_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;

typedef void (*cudaHostFn_t)(void *);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);

#endif // HEDDLE_CLANG_HEADERS_HEDDLE_API_BASIC_TYPES_H
