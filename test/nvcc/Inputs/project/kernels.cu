__device__ int square(int);
__global__ void squareInPlace(int *x) { *x = square(*x); }
void launchSquare(int *x) { squareInPlace<<<1, 1>>>(x); }
