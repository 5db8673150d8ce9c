__device__ int square(int);
__global__ void addSquare(int *x) { *x += square(10); }
extern "C" void launchPlugin(int *x) { addSquare<<<1, 1>>>(x); }
