// Waiting loops whose conditions pass through variables, which -G keeps in
// memory. Each thread waits for the next, so none ends unless they yield.
#include <cstdio>

__device__ void peek(volatile int *From, int &Into) { Into = *From; }

__global__ void countDown(volatile int *Turn) {
  int Mine = threadIdx.x, Seen;
  do
    Seen = *Turn;
  while (Seen != Mine + 8);
  *Turn = Mine ? Mine + 7 : 6;

  for (bool IsDone = false; !IsDone;)
    if (*Turn == Mine + 4)
      IsDone = true;
  *Turn = Mine ? Mine + 3 : 2;

  while (peek(Turn, Seen), Seen != Mine) {
  }
  *Turn = Mine - 1;
}

int main() {
  int *Turn;
  cudaMallocManaged(&Turn, sizeof(int));
  *Turn = 10;
  countDown<<<1, 3>>>(Turn);
  if (!cudaDeviceSynchronize() && *Turn == -1)
    puts("PASS");
}
