// AMD's HIP runtime works over the simulator: copies, fills, streams, events,
// variables and several GPUs.
//
// RUN: %{hip} -O1 %{all-archs}
// RUN: heddle-sim gfx906,gfx90a:xnack+,gfx942:sramecc-,gfx1030,gfx1100,gfx1201 %t 6
// RUN: heddle-sim --hip=6.0 gfx90a,gfx1100 %t 2
// RUN: heddle-sim --hip=6.1 gfx942,gfx1030 %t 2

#include "hip.h"

constexpr unsigned Count = 1000;
__constant__ int Steps[2] = {3, 5};
__device__ const int *Step = &Steps[1];
__device__ int Launches;

__global__ void addStep(int *Values) {
  if (globalX() < Count)
    Values[globalX()] += *Step;
  if (globalX() == 0)
    ++Launches;
}

__global__ void writePosition(unsigned *Positions) {
  unsigned X = globalX();
  unsigned Y =
      __builtin_amdgcn_workgroup_id_y() * 5 + __builtin_amdgcn_workitem_id_y();
  unsigned Z =
      __builtin_amdgcn_workgroup_id_z() * 3 + __builtin_amdgcn_workitem_id_z();
  Positions[(Z * 10 + Y) * 14 + X] = Z << 16 | Y << 8 | X;
}

__global__ void awaitFlag(int *Flag) {
  while (__atomic_load_n(Flag, __ATOMIC_ACQUIRE) == 0)
    ;
  *Flag = 2;
}
__global__ void setFlag(int *Flag) {
  __atomic_store_n(Flag, 1, __ATOMIC_RELEASE);
}

static void testCopies() {
  static int Host[Count], Back[Count];
  for (unsigned I = 0; I != Count; ++I)
    Host[I] = I * I;
  int *First = deviceArray<int>(Count), *Second = deviceArray<int>(Count);
  copy(First, Host, Count);
  addStep<<<8, 128>>>(First);
  copy(Second, First, Count);
  HIP(hipMemset(Second + 1, 0x11, 3 * sizeof(int)));
  copy(Back, Second, Count);
  for (unsigned I = 0; I != Count; ++I)
    EXPECT(Back[I] == (I - 1 < 3 ? 0x11111111 : Host[I] + 5));

  HIP(hipMemcpy2D(Back, 8, First, 40, 8, 100, hipMemcpyDefault));
  for (unsigned I = 0; I != 200; ++I)
    EXPECT(Back[I] == Host[I / 2 * 10 + I % 2] + 5);
  int Seen;
  HIP(hipMemcpyFromSymbol(&Seen, &Launches, sizeof(Seen), 0,
                          hipMemcpyDeviceToHost));
  EXPECT(Seen == 1);
  HIP(hipFree(First));
  HIP(hipFree(Second));
}

static void testPositions() {
  unsigned *Positions = pinnedArray<unsigned>(14 * 10 * 9);
  writePosition<<<dim3(2, 2, 3), dim3(7, 5, 3)>>>(Positions);
  finish();
  for (unsigned I = 0; I != 14 * 10 * 9; ++I)
    EXPECT(Positions[I] == (I / 140 << 16 | I / 14 % 10 << 8 | I % 14));
}

static void testStreams() {
  hipStream_t Waiting, Setting;
  hipEvent_t Start, End;
  HIP(hipStreamCreateWithFlags(&Waiting, 1));
  HIP(hipStreamCreateWithFlags(&Setting, 1));
  HIP(hipEventCreate(&Start));
  HIP(hipEventCreate(&End));
  int *Flag = pinnedArray<int>(1);
  HIP(hipEventRecord(Start, Waiting));
  awaitFlag<<<1, 1, 0, Waiting>>>(Flag);
  HIP(hipEventRecord(End, Waiting));
  setFlag<<<1, 1, 0, Setting>>>(Flag);
  HIP(hipStreamWaitEvent(Setting, End, 0));
  HIP(hipLaunchHostFunc(Setting, [](void *P) { *(int *)P *= 10; }, Flag));
  finish();
  float Elapsed;
  HIP(hipEventElapsedTime(&Elapsed, Start, End));
  EXPECT(*Flag == 20 && Elapsed > 0);
}

static void testRegisteredMemory() {
  int *Host = (int *)calloc(Count, sizeof(int));
  void *Mapped;
  HIP(hipHostRegister(Host, Count * sizeof(int), 0));
  HIP(hipHostGetDevicePointer(&Mapped, Host, 0));
  addStep<<<1, 1024>>>((int *)Mapped);
  finish();
  EXPECT(Host[0] == 5 && Host[Count - 1] == 5);
}

static void testPeers() {
  HIP(hipSetDevice(0));
  int *Values = deviceArray<int>(Count), Last;
  HIP(hipMemset(Values, 0, Count * sizeof(int)));
  finish();
  HIP(hipSetDevice(1));
  HIP(hipDeviceEnablePeerAccess(0, 0));
  addStep<<<1, 1024>>>(Values);
  finish();
  copy(&Last, Values + Count - 1, 1);
  EXPECT(Last == 5);
}

int main(int, char **Argv) {
  int Devices;
  HIP(hipGetDeviceCount(&Devices));
  EXPECT(Devices == atoi(Argv[1]));
  for (int Device = 0; Device != Devices; ++Device) {
    HIP(hipSetDevice(Device));
    testCopies();
    testPositions();
    testStreams();
    testRegisteredMemory();
  }
  testPeers();
  // More than Linux would allow if each took two mappings.
  for (int I = 0; I != 33000; ++I)
    deviceArray<char>(1);
}
