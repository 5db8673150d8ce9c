// Lets kernels.h build as CUDA, HIP and OpenCL C. Whoever includes it as CUDA
// or HIP defines KERNEL.

#ifdef __OPENCL_VERSION__

#define KERNEL(Name, ...) kernel void Name(__VA_ARGS__)
#define WARP_KERNEL __attribute__((intel_reqd_sub_group_size(32))) KERNEL
#define DEVICE static inline
#define SHARED local
#define IN(T) const global T *restrict
#define OUT(T) global T *restrict

#define THREAD_X ((int)get_local_id(0))
#define THREAD_Y ((int)get_local_id(1))
#define BLOCK_X ((int)get_group_id(0))
#define BLOCK_Y ((int)get_group_id(1))
#define GLOBAL_X ((int)get_global_id(0))
#define GLOBAL_Y ((int)get_global_id(1))
#define GRID_THREADS ((int)get_global_size(0))

#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define LANE get_sub_group_local_id()
#define SHUFFLE_XOR(V, N) sub_group_shuffle_xor(V, N)
#define SHUFFLE_DOWN(V, N) sub_group_shuffle(V, LANE + N < 32 ? LANE + N : LANE)
#define SHUFFLE_UP(V, N) sub_group_shuffle(V, LANE >= N ? LANE - N : LANE)

#define atomicAdd atomic_add
#define expf exp
#define fabsf fabs
#define fmaxf fmax
#define logf log
#define rsqrtf rsqrt
#define sqrtf sqrt

#else

#define WARP_KERNEL KERNEL
#define DEVICE static inline __device__
#define SHARED __shared__
#define IN(T) const T *__restrict__
#define OUT(T) T *__restrict__

#define THREAD_X ((int)threadIdx.x)
#define THREAD_Y ((int)threadIdx.y)
#define BLOCK_X ((int)blockIdx.x)
#define BLOCK_Y ((int)blockIdx.y)
#define GLOBAL_X ((int)(blockIdx.x * blockDim.x + threadIdx.x))
#define GLOBAL_Y ((int)(blockIdx.y * blockDim.y + threadIdx.y))
#define GRID_THREADS ((int)(gridDim.x * blockDim.x))

#define SYNC() __syncthreads()
#ifdef __HIP__
#define SHUFFLE_XOR(V, N) __shfl_xor(V, N, 32)
#define SHUFFLE_DOWN(V, N) __shfl_down(V, N, 32)
#define SHUFFLE_UP(V, N) __shfl_up(V, N, 32)
#else
#define SHUFFLE_XOR(V, N) __shfl_xor_sync(~0u, V, N)
#define SHUFFLE_DOWN(V, N) __shfl_down_sync(~0u, V, N)
#define SHUFFLE_UP(V, N) __shfl_up_sync(~0u, V, N)
#endif

#endif
