// Prints the files of Heddle's runtime that this process has loaded.
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  int Count = 0;
  if (cudaGetDeviceCount(&Count) != cudaSuccess)
    return 1;
  char Line[4096];
  FILE *Maps = fopen("/proc/self/maps", "r");
  while (fgets(Line, sizeof Line, Maps))
    if (strstr(Line, " r-xp ") && strstr(Line, "/libheddle.so"))
      printf("runs on %s", strchr(Line, '/'));
}
