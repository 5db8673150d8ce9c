// HEDDLE_TRACE on each kind of back end.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: heddle-clang++ -O2 %s --offload-arch=gfx1100 -o app
// DEFINE: %{check} = python3 %S/Inputs/read_trace.py "my trace.json" times | FileCheck %s
// RUN: export "HEDDLE_TRACE=my trace.json"
// RUN: ./app > times && %{check}
// RUN: env HEDDLE_DEVICE=amd heddle-sim gfx1100 ./app > times && %{check}
// RUN: %{pocl} ./app > times && %{check}

// CHECK:      device 0: {{.+}} / default stream: memcpy host to device {'stream': 0, 'bytes': 4000}
// CHECK-NEXT: default stream: void spin<float>(float*, int) {'stream': 0, 'grid': [2, 1, 1], 'block': [8, 4, 1], 'dynamic_shared_bytes': 16}
// CHECK-NEXT: stream 1: memset {'stream': 1, 'bytes': 120}
// CHECK-NEXT: stream 1: void spin<float>(float*, int) {'stream': 1, 'grid': [1, 1, 1]
// CHECK-NEXT: stream 1: memcpy device to host {'stream': 1, 'bytes': 4}
// CHECK-NOT:  stream

// The file is whole whenever the program has waited, even if it then crashes.
// RUN: not --crash ./app abort > times && %{check}

// RUN: env HEDDLE_TRACE=each-%%p.json ./app && ls | grep 'each-[0-9]*.json'
// RUN: not flock "my trace.json" ./app 2>&1 | grep "another process is writing"
// RUN: env HEDDLE_TRACE=absent/trace.json not ./app 2>&1 \
// RUN:   | grep "HEDDLE_TRACE: cannot write 'absent/trace.json': No such file"
// RUN: env HEDDLE_TRACE=/dev/full not ./app 2>&1 | grep "'/dev/full': No space"
// RUN: prlimit --fsize=600 ./app 2>&1 | grep "File too large; the trace ends here"
// RUN: python3 -m json.tool "my trace.json" | grep "memcpy host to device"

#include <cstdio>

template <typename T> __global__ void spin(T *Data, int Turns) {
  T Value = Data[threadIdx.x];
  for (int I = 0; I != Turns; ++I)
    Value = Value * Value - 1;
  Data[threadIdx.x] = Value;
}

int main(int Count, char **) {
  static float Host[1000];
  float *Data, Milliseconds;
  if (cudaMalloc(&Data, sizeof(Host)))
    return 1;
  cudaEvent_t Start, End;
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  cudaEventRecord(Start);
  cudaMemcpy(Data, Host, sizeof(Host), cudaMemcpyHostToDevice);
  spin<<<2, dim3(8, 4), 16>>>(Data, 20000);

  cudaStream_t Stream;
  cudaGraph_t Graph;
  cudaGraphExec_t Runnable;
  cudaStreamCreate(&Stream);
  cudaMemset2DAsync(Data, 100, 0, 40, 3, Stream);
  cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal);
  spin<<<1, 1, 0, Stream>>>(Data, 1);
  cudaStreamEndCapture(Stream, &Graph);
  cudaGraphInstantiate(&Runnable, Graph);
  cudaGraphLaunch(Runnable, Stream);
  cudaMemcpyAsync(Host, Data, 4, cudaMemcpyDeviceToHost, Stream);
  cudaEventRecord(End);
  cudaDeviceSynchronize();
  cudaEventElapsedTime(&Milliseconds, Start, End);
  printf("%f\n", Milliseconds);
  fflush(stdout);
  if (Count > 1)
    abort();
}
