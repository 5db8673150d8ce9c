__global__ void count(int *x) { atomicAdd(x, 1); }
void launchCount(int *x) { count<<<2, 3>>>(x); }
