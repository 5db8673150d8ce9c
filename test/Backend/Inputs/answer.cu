// Prints what one kernel gives, and exits with 0 either way.

#include <csignal>
#include <cstdio>

#ifndef ANSWER
#define ANSWER 42
#endif

static __global__ void answer(int *Out) { *Out = ANSWER; }

int main(int Count, char **) {
  // With an argument, the system reaps the program's children.
  if (Count > 1)
    signal(SIGCHLD, SIG_IGN);
  int *Out = nullptr, Value = 0;
  cudaError_t Error = cudaMalloc(&Out, sizeof(int));
  if (!Error) {
    answer<<<1, 1>>>(Out);
    Error = cudaGetLastError();
  }
  if (!Error)
    Error = cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost);
  printf("%s %d\n", cudaGetErrorName(Error), Value);
}
