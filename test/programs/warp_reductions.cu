// Checks reductions and scans of which only some lanes' results are used, in
// blocks where threadIdx.x gives the lane and in blocks where it does not.
#include "Inputs/check.h"
#include <math.h>
#include <string.h>

constexpr int THREADS = 96, UNUSED = -1;

enum Form {
  FirstLane,
  FirstThread,
  LowLanes,
  AllButOne,
  Selected,
  Halves,
  InLoop,
  Scan,
  ScanByLane,
  ScanOfFew,
  LateScan,
  FloatScan,
  Largest,
  Broadcast,
  Guarded,
  GuardedScan,
  FORMS
};

// On the host, a thread's result comes from running each lane that it reads.
struct Thread {
  int id, width;
  const int *in;

  int x() const { return id % width; }
  int lane() const { return id % 32; }
  Thread at(int offset) const { return {id + offset, width, in}; }

  float sum(int step = 1, int lanes = 32) const {
    if (step == lanes)
      return in[id] / 7.0f;
    return sum(2 * step, lanes) +
           at(id % lanes + step < lanes ? step : 0).sum(2 * step, lanes);
  }

  template <typename T> T scan(bool byLane, int late, int step = 16) const {
    if (!step)
      return T(in[id]) / 7;
    T own = scan<T>(byLane, late, step / 2);
    if ((byLane ? lane() : x() % 32) < step + late)
      return own;
    return own + at(lane() >= step ? -step : 0).scan<T>(byLane, late, step / 2);
  }
};

__host__ __device__ int bits(float value) {
  int result;
  memcpy(&result, &value, sizeof result);
  return result;
}

__device__ __forceinline__ int sum(int in, int lanes = 32) {
  float value = in / 7.0f;
  for (int step = lanes / 2; step; step /= 2)
    value += __shfl_down_sync(~0u, value, step, lanes);
  return bits(value);
}

template <typename T>
__device__ __forceinline__ T scan(int in, int lane, int late = 0) {
  T value = T(in) / 7;
  for (int step = 1; step < 32; step *= 2) {
    T below = __shfl_up_sync(~0u, value, step);
    if (lane >= step + late)
      value += below;
  }
  return value;
}

// As in CUB.
#define GUARDED_STEP(direction, end)                                           \
  "{ .reg .b32 r; .reg .pred p; shfl.sync." direction ".b32 r|p, %0, %1, " end \
  ", -1; @p add.s32 %0, r, %0; }"

__global__ void reduce(int (*results)[FORMS], const int *input, int turns) {
  int id = threadIdx.y * blockDim.x + threadIdx.x, x = threadIdx.x, lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  int *out = results[id], in = input[id];
  if (int total = sum(in); x % 32 == 0)
    out[FirstLane] = total;
  if (int total = sum(in); x == 0)
    out[FirstThread] = total;
  if (int total = sum(in); x % 32 < 3)
    out[LowLanes] = total;
  if (int total = sum(in); lane != 0)
    out[AllButOne] = total;
  int total = sum(in);
  out[Selected] = lane == 1 ? total : UNUSED;
  if (int total = sum(in, 16); x % 16 == 0)
    out[Halves] = total;
  // The first turn stores for one lane; a later one for the others.
  for (int turn = 0, last = UNUSED; turn < turns; turn++) {
    out[InLoop] = last;
    last = sum(in);
    if (lane == 0)
      out[InLoop] = last;
  }
  out[Scan] = scan<int>(in, x % 32);
  out[ScanByLane] = scan<int>(in, lane);
  if (int part = scan<int>(in, x % 32); x < 8)
    out[ScanOfFew] = part;
  out[LateScan] = scan<int>(in, lane, 1);
  out[FloatScan] = bits(scan<float>(in, x % 32));
  float largest = in % 3 ? in : NAN;
  for (int step = 16; step; step /= 2)
    largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, step));
  out[Largest] = largest;
  int down = in, up = in / 7;
  for (int step = 1; step < 32; step *= 2) {
    asm volatile(GUARDED_STEP("down", "31") : "+r"(down) : "r"(step));
    asm volatile(GUARDED_STEP("up", "0") : "+r"(up) : "r"(step));
  }
  if (x % 32 == 0 || x == 29)
    out[Guarded] = down;
  out[GuardedScan] = up;
  out[Broadcast] = __shfl_sync(~0u, sum(in), 2);
}

int main() {
  int *in = shared<int>(THREADS);
  auto *got = shared<int[FORMS]>(THREADS);
  for (int width : {96, 32, 48, 16, 3}) {
    for (int id = 0; id < THREADS; id++)
      in[id] = random64() % 100000;
    memset(got, UNUSED, THREADS * sizeof *got);
    reduce<<<1, dim3(width, THREADS / width)>>>(got, in, 2);
    finishKernels();
    for (int id = 0; id < THREADS; id++) {
      Thread t{id, width, in};
      int *out = got[id], total = bits(t.sum()), index = 1000 * width + id;
      int scanned = t.scan<int>(false, 0);
      EXPECT(index, out[FirstLane], t.x() % 32 == 0 ? total : UNUSED);
      EXPECT(index, out[FirstThread], t.x() == 0 ? total : UNUSED);
      EXPECT(index, out[LowLanes], t.x() % 32 < 3 ? total : UNUSED);
      EXPECT(index, out[AllButOne], t.lane() != 0 ? total : UNUSED);
      EXPECT(index, out[Selected], t.lane() == 1 ? total : UNUSED);
      EXPECT(index, out[Halves], t.x() % 16 ? UNUSED : bits(t.sum(1, 16)));
      EXPECT(index, out[InLoop], total);
      EXPECT(index, out[Scan], scanned);
      EXPECT(index, out[ScanByLane], t.scan<int>(true, 0));
      EXPECT(index, out[ScanOfFew], t.x() < 8 ? scanned : UNUSED);
      EXPECT(index, out[LateScan], t.scan<int>(true, 1));
      EXPECT(index, out[FloatScan], bits(t.scan<float>(false, 0)));
      int rest = 0, largest = 0;
      for (int lane = 0; lane < 32; lane++)
        if (int value = in[id / 32 * 32 + lane]; value % 3 && value > largest)
          largest = value;
      EXPECT(index, out[Largest], largest);
      for (int lane = t.lane(); lane < 32; lane++)
        rest += in[id / 32 * 32 + lane];
      EXPECT(index, out[Guarded], t.x() % 32 && t.x() != 29 ? UNUSED : rest);
      EXPECT(index, out[GuardedScan], t.scan<int>(true, 0));
      EXPECT(index, out[Broadcast], bits(t.at(2 - t.lane()).sum()));
    }
  }
  return verdict();
}
