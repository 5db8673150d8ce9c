// Includes Debian's HIP headers, with what they expect of an older Clang.

#ifdef __GFX9__
#define __AMDGCN_WAVEFRONT_SIZE 64
#else
#define __AMDGCN_WAVEFRONT_SIZE 32
#endif

#include <hip/hip_runtime.h>

// Only __syncthreads calls this, to release before and acquire after.
extern "C" __device__ inline void __atomic_work_item_fence(__cl_mem_fence_flags,
                                                           __memory_order Order,
                                                           __memory_scope) {
  if (Order == __memory_order_release)
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  else
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
