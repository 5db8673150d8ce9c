// LDS, barriers, scratch, indexed registers, calls, atomics and locks work, in
// optimised code and in code that keeps everything on the stack.
//
// RUN: %{hip} -O2 -munsafe-fp-atomics %{all-archs}
// RUN: %{run-on-all}
// RUN: %{hip} -O0 %{all-archs}
// RUN: %{run-on-all}

#include "compare.h"

#define OUTLINED __host__ __device__ __attribute__((noinline))

struct [[gnu::packed]] Record {
  Vec<uint32_t, 4> Wide;
  uint64_t Long;
  Vec<int16_t, 2> Shorts;
  int8_t Signed;
  uint8_t Unsigned;
  uint16_t Short;
};

BOTH inline void writeRecord(Record *To, uint32_t Seed) {
  To->Wide = Seed * Vec<uint32_t, 4>{1, 3, 5, 7};
  To->Long = Seed * 0x123456789;
  To->Shorts = as<Vec<int16_t, 2>>(Seed * 0x9e3779b9);
  To->Signed = Seed * 0x9e3779b9 >> 16;
  To->Unsigned = Seed * 77;
  To->Short = Seed * 0x85ebca6b >> 16;
}

BOTH inline uint32_t readRecord(const Record *From) {
  Vec<int16_t, 2> Halves = {From->Signed, int16_t(From->Short)};
  Vec<int16_t, 2> Bytes = {From->Shorts.y, From->Unsigned};
  return From->Wide.x + From->Wide.y * From->Wide.z + From->Wide.w +
         From->Long / 9 + as<uint32_t>(Halves * Bytes) + From->Signed;
}

OUTLINED uint32_t readAnywhere(const Record *From) { return readRecord(From); }

/// Each thread reads the records of another, in each kind of memory.
__global__ void exchange(Record *Global, uint32_t *Out) {
  __shared__ Record Shared[192];
  Record Private[5];
  unsigned Self = threadX(), Other = 191 - Self;
  writeRecord(&Shared[Self], Self);
  writeRecord(&Global[Self], Self + 1000);
  for (unsigned I = 0; I != 5; ++I)
    writeRecord(&Private[I], Self + I);
  syncThreads();
  const Record *Places[] = {&Shared[Other], &Global[Other], &Private[Self % 5]};
  Out[Self] = readRecord(&Shared[Other]) + 3 * readRecord(&Global[Other]) +
              5 * readRecord(&Private[Self % 5]) +
              7 * readAnywhere(Places[Self % 3]);
}

static void testExchange() {
  uint32_t *Out = pinnedArray<uint32_t>(192);
  exchange<<<1, 192>>>(deviceArray<Record>(192), Out);
  finish();
  for (unsigned I = 0; I != 192; ++I) {
    uint32_t Values[] = {191 - I, 1191 - I, I + I % 5};
    for (uint32_t &Value : Values) {
      Record R;
      writeRecord(&R, Value);
      Value = readRecord(&R);
    }
    EXPECT(Out[I] ==
           Values[0] + 3 * Values[1] + 5 * Values[2] + 7 * Values[I % 3]);
  }
}

OUTLINED uint32_t fibonacci(uint32_t N) {
  return N < 2 ? N : fibonacci(N - 1) + 3 * fibonacci(N - 2);
}
OUTLINED uint32_t square(uint32_t N) { return N * N; }

struct Calls {
  BOTH static void run(Results &Out, uint32_t A, uint32_t B, uint32_t C) {
    uint32_t (*volatile Function)(uint32_t) = A & 1 ? fibonacci : square;
    Out(Function(B % 5));
    // Too long for a chain of selects, so the registers are indexed.
    Vec<uint32_t, 32> Table = A;
    for (unsigned I = 0; I != 3; ++I)
      Table[(B >> I) % 32] += Table[(C >> I) % 32] + I;
    Out(Table[B % 32] ^ Table[7]);
  }
};

template <typename T> struct Counters {
  T Add, Sub, Or, And, Xor, Min, Max, Swapped, Old;
  float Single;
  double Double;
};

template <typename T> BOTH void update(Counters<T> &C, T Value) {
  constexpr int Order = __ATOMIC_RELAXED, Scope = __MEMORY_SCOPE_DEVICE;
  __scoped_atomic_fetch_add(&C.Add, Value, Order, Scope);
  __scoped_atomic_fetch_sub(&C.Sub, Value, Order, Scope);
  __scoped_atomic_fetch_or(&C.Or, Value & 0x5555, Order, Scope);
  __scoped_atomic_fetch_and(&C.And, Value | 0x3333, Order, Scope);
  __scoped_atomic_fetch_xor(&C.Xor, Value, Order, Scope);
  __scoped_atomic_fetch_min(&C.Min, Value, Order, Scope);
  __scoped_atomic_fetch_max(&C.Max, Value, Order, Scope);
  // Whatever the order, each value ends up in one of these two.
  T Old = __scoped_atomic_exchange_n(&C.Swapped, Value, Order, Scope);
  for (T Seen = 0; !__scoped_atomic_compare_exchange_n(
           &C.Old, &Seen, Seen + Old, true, Order, Order, Scope);)
    ;
  __scoped_atomic_fetch_add(&C.Single, float(Value & 7), Order, Scope);
  __scoped_atomic_fetch_add(&C.Double, double(Value & 15), Order, Scope);
}

template <typename T> BOTH T operandOf(unsigned I) {
  return (I + 1) * 0x9e3779b97f4a7c15;
}

constexpr unsigned Updaters = 72;

template <typename T> __global__ void updateAll(Counters<T> *Global) {
  __shared__ Counters<T> Shared;
  if (threadX() == 0)
    Shared = Global[1];
  syncThreads();
  update(Global[0], operandOf<T>(threadX()));
  update(Shared, operandOf<T>(threadX()));
  syncThreads();
  if (threadX() == 0)
    Global[1] = Shared;
}

template <typename T> static void testAtomics() {
  Counters<T> Expected = {.And = T(-1), .Min = 1 << 30};
  Counters<T> Both[] = {Expected, Expected},
              *Global = deviceArray<Counters<T>>(2);
  copy(Global, Both, 2);
  updateAll<<<1, Updaters>>>(Global);
  copy(Both, Global, 2);
  for (unsigned I = 0; I != Updaters; ++I)
    update(Expected, operandOf<T>(I));
  for (const Counters<T> &C : Both) {
    EXPECT(!memcmp(&C, &Expected, offsetof(Counters<T>, Swapped)));
    EXPECT(T(uint64_t(C.Swapped) + C.Old) == Expected.Add);
    EXPECT(C.Single == Expected.Single && C.Double == Expected.Double);
  }
}

/// Blocks take their turns in reverse, which needs them all to be resident.
__global__ void passBaton(unsigned *Turn, unsigned *Order, unsigned Blocks) {
  if (threadX() == 0) {
    unsigned Mine = Blocks - 1 - blockX();
    while (__atomic_load_n(Turn, __ATOMIC_ACQUIRE) != Mine)
      __builtin_amdgcn_s_sleep(1);
    *Order = *Order * 10 + blockX();
    __atomic_store_n(Turn, Mine + 1, __ATOMIC_RELEASE);
  }
  // The other waves have ended, and the barrier must not wait for them.
  if (threadX() < 64)
    syncThreads();
}

int main() {
  HIP(hipDeviceSetLimit(hipLimitStackSize, 4096));
  testExchange();
  compare<Calls, uint32_t>();
  testAtomics<int32_t>();
  testAtomics<uint64_t>();
  unsigned *State = pinnedArray<unsigned>(2);
  passBaton<<<6, 256>>>(State, State + 1, 6);
  finish();
  EXPECT(State[1] == 543210);
}
