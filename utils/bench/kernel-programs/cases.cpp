// Usage: PROGRAM SIZE SECONDS KERNEL...
//
// Runs each kernel on a problem of about SIZE elements, a power of four, and
// checks its result. Then repeats it for SECONDS, if that is not 0, and prints
// its name and median time. Without arguments, lists the kernels and groups.

#include "device.h"
#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>

using device::Extent;
using Floats = std::vector<float>;
using Ints = std::vector<int>;

static std::string Kernel;
static double Seconds;
static std::minstd_rand Random;

void device::fail(const std::string &Message) {
  std::fprintf(stderr, "error: %s: %s\n", Kernel.c_str(), Message.c_str());
  std::exit(1);
}

template <typename Function> static auto table(int N, Function Element) {
  std::vector<decltype(Element(0))> Values(N);
  for (int I = 0; I != N; ++I)
    Values[I] = Element(I);
  return Values;
}

template <typename Function> static float sum(int N, Function Term) {
  double Sum = 0;
  for (int I = 0; I != N; ++I)
    Sum += Term(I);
  return Sum;
}

static Floats floats(int N) {
  return table(N, [](int) { return Random() % 2048 / 1024.0f - 1; });
}

static Ints ints(int N, int Limit) {
  return table(N, [=](int) { return int(Random() % Limit); });
}

namespace {
/// A kernel's argument: a scalar, or a copy of a vector on the device.
struct Operand {
  Operand(int Value) : Integer(Value), Size(sizeof(Value)) {}
  Operand(float Value) : Real(Value), Size(sizeof(Value)) {}
  template <typename T>
  Operand(const std::vector<T> &Values)
      : Buffer(device::upload(Values.data(), Values.size() * sizeof(T))) {}
  Operand(const Operand &) = delete;
  ~Operand() {
    if (Size == sizeof(Buffer))
      device::release(Buffer);
  }

  union {
    int Integer;
    float Real;
    void *Buffer;
  };
  size_t Size = sizeof(Buffer);
};

struct Shape {
  Extent Grid, Block;
};
} // namespace

static Shape row(unsigned Threads) { return {{Threads / 256}, {256}}; }
static Shape square(unsigned Side) {
  return {{Side / 16, Side / 16}, {16, 16}};
}

static void printTime(void *Handle, const device::Launch &How) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> Times;
  for (double Total = 0; Total < Seconds || Times.size() < 3;) {
    auto Start = Clock::now();
    device::run(Handle, How);
    Total += Times.emplace_back(
        std::chrono::duration<double>(Clock::now() - Start).count());
  }
  std::sort(Times.begin(), Times.end());
  std::printf("%s %g\n", Kernel.c_str(), Times[Times.size() / 2]);
}

/// The first operand must come to hold \p Expected.
template <typename T>
static void measure(Shape Threads, std::initializer_list<Operand> Operands,
                    const std::vector<T> &Expected) {
  device::Launch How{Threads.Grid, Threads.Block, {}};
  for (const Operand &Op : Operands)
    How.Arguments.push_back({const_cast<void **>(&Op.Buffer), Op.Size});
  void *Handle = device::prepare(Kernel, How);
  device::run(Handle, How);

  std::vector<T> Got(Expected.size());
  if (!Got.empty())
    device::download(Got.data(), Operands.begin()->Buffer,
                     Got.size() * sizeof(T));
  double Largest = 0;
  for (T Value : Expected)
    Largest = std::max<double>(Largest, std::abs(Value));
  double Tolerance = std::is_integral_v<T> ? 0 : 1e-4 * Largest;
  for (size_t I = 0; I != Got.size(); ++I)
    if (!(std::abs(double(Got[I]) - Expected[I]) <= Tolerance))
      device::fail("element " + std::to_string(I) + " is " +
                   std::to_string(Got[I]) + ", not " +
                   std::to_string(Expected[I]));
  if (Seconds)
    printTime(Handle, How);
}

static void empty(int) { measure({{1}, {32}}, {0}, Ints()); }

// The streaming kernels get more elements, to outgrow the caches.

static void copy(int Size) {
  int N = 8 * Size;
  Floats X = floats(N);
  measure(row(N), {Floats(N), X, N}, X);
}

static void saxpy(int Size) {
  int N = 8 * Size;
  Floats X = floats(N), Y = floats(N);
  measure(row(N), {Y, X, 0.5f, N},
          table(N, [&](int I) { return Y[I] + 0.5f * X[I]; }));
}

static void triad(int Size) {
  int N = 4 * Size;
  auto Element = [](int) { return double(Random()); };
  auto X = table(N, Element), Y = table(N, Element);
  measure(row(N / 4), {std::vector<double>(N), X, Y, N},
          table(N, [&](int I) { return X[I] + 3 * Y[I]; }));
}

static void relu4(int Size) {
  int N = 8 * Size;
  Floats X = floats(N);
  measure(row(N / 4), {Floats(N), X, N / 4},
          table(N, [&](int I) { return std::max(X[I], 0.0f); }));
}

/// The Laplacian of \p In, whose dimensions have these sizes; 0 at its edges.
static Floats laplacian(const Floats &In, const Ints &Sizes) {
  return table(In.size(), [&](int I) {
    float Sum = 0;
    int Stride = 1;
    for (int Size : Sizes) {
      if (int At = I / Stride % Size; At == 0 || At == Size - 1)
        return 0.0f;
      Sum += In[I - Stride] + In[I + Stride] - 2 * In[I];
      Stride *= Size;
    }
    return Sum;
  });
}

static void stencil2d(int N) {
  int Side = std::sqrt(N);
  Floats In = floats(N);
  measure(square(Side), {Floats(N), In, Side}, laplacian(In, {Side, Side}));
}

static void stencil3d(int N) {
  int Side = std::sqrt(N / 16);
  Floats In = floats(N);
  measure(square(Side), {Floats(N), In, Side, 16},
          laplacian(In, {Side, Side, 16}));
}

static void convolve(int N) {
  Floats In = floats(N + 16), Taps = floats(17);
  measure(row(N), {Floats(N), In, Taps}, table(N, [&](int I) {
            return sum(17, [&](int K) { return Taps[K] * In[I + K]; });
          }));
}

static void transpose(int N) {
  int Side = std::sqrt(N);
  Floats In = floats(N);
  measure(square(Side), {Floats(N), In, Side},
          table(N, [&](int I) { return In[I % Side * Side + I / Side]; }));
}

/// Each thread computes \p Patch by \p Patch elements.
template <int Patch> static void matmul(int Size) {
  int Side = std::ceil(std::cbrt(Size * 16) / 64) * 64, N = Side * Side;
  Floats A = floats(N), B = floats(N);
  measure(square(Side / Patch), {Floats(N), A, B, Side}, table(N, [&](int I) {
            int Column = I % Side;
            return sum(Side, [&](int K) {
              return A[I - Column + K] * B[K * Side + Column];
            });
          }));
}

static void matmulTensor(int Size) {
  unsigned Side = std::ceil(std::cbrt(Size * 64) / 128) * 128, N = Side * Side;
  auto Element = [](int) { return _Float16(Random() % 9); };
  auto A = table(N, Element), B = table(N, Element);
  measure({{Side / 128, Side / 16}, {256}}, {Floats(N), A, B, int(Side)},
          table(N, [&](int I) {
            return sum(Side, [&](int K) {
              return float(A[I / Side * Side + K]) * B[I % Side * Side + K];
            });
          }));
}

static void sparse(int Size) {
  int Rows = Size / 8;
  Ints Starts = ints(Rows + 1, 17);
  std::exclusive_scan(Starts.begin(), Starts.end(), Starts.begin(), 0);
  Ints Columns = ints(Starts.back(), Rows);
  Floats Values = floats(Starts.back()), X = floats(Rows);
  measure(row(Rows), {Floats(Rows), Starts, Columns, Values, X, Rows},
          table(Rows, [&](int Row) {
            return sum(Starts[Row + 1] - Starts[Row], [&](int I) {
              return Values[Starts[Row] + I] * X[Columns[Starts[Row] + I]];
            });
          }));
}

template <int Width> static void sums(int N) {
  Floats In = floats(N);
  measure(row(N), {Floats(N / Width), In}, table(N / Width, [&](int Part) {
            return sum(Width, [&](int I) { return In[Part * Width + I]; });
          }));
}

template <int Width> static void scans(int N) {
  Ints In = ints(N, 1000);
  int Sum = 0;
  measure(row(N), {Ints(N), In},
          table(N, [&](int I) { return Sum = (I % Width ? Sum : 0) + In[I]; }));
}

static void warpMax(int N) {
  Floats In = floats(N);
  measure(row(N), {Floats(N), In}, table(N, [&](int I) {
            auto First = In.begin() + (I - I % 32);
            return *std::max_element(First, First + 32);
          }));
}

static void histogram(int N) {
  Ints In = ints(N, 1 << 20), Bins(256);
  for (int Value : In)
    ++Bins[Value & 255];
  measure(row(N / 16), {Ints(256), In, N}, Bins);
}

static void bitonicSort(int Size) {
  int N = Size / 4;
  Ints In = ints(N, 1 << 20), Sorted = In;
  for (auto Part = Sorted.begin(); Part != Sorted.end(); Part += 256)
    std::sort(Part, Part + 256);
  measure(row(N), {Ints(N), In}, Sorted);
}

constexpr int RowWidth = 256;

static void softmax(int N) {
  Floats In = floats(N);
  float Total = 0;
  measure(row(N / RowWidth * 32), {Floats(N), In, RowWidth},
          table(N, [&](int I) {
            if (I % RowWidth == 0)
              Total = sum(RowWidth, [&](int K) { return std::exp(In[I + K]); });
            return std::exp(In[I]) / Total;
          }));
}

static void layerNorm(int N) {
  Floats In = floats(N), Gain = floats(RowWidth);
  float Mean = 0, Variance = 0;
  measure(row(N / RowWidth * 32), {Floats(N), In, Gain, RowWidth},
          table(N, [&](int I) {
            if (I % RowWidth == 0) {
              Mean = sum(RowWidth, [&](int K) { return In[I + K] / RowWidth; });
              Variance = sum(RowWidth, [&](int K) {
                return std::pow(In[I + K] - Mean, 2) / RowWidth;
              });
            }
            return (In[I] - Mean) / std::sqrt(Variance + 1e-5f) *
                   Gain[I % RowWidth];
          }));
}

static void nbody(int Size) {
  int N = std::max<int>(256, 2 * std::sqrt(Size));
  Floats Bodies = floats(4 * N), Forces(4 * N);
  for (int Self = 0; Self != 4 * N; Self += 4)
    for (int Other = 0; Other != 4 * N; Other += 4) {
      auto Along = [&](int K) { return Bodies[Other + K] - Bodies[Self + K]; };
      float Square = sum(3, [&](int K) { return Along(K) * Along(K); }) + 0.25f;
      float Pull = Bodies[Other + 3] / (Square * std::sqrt(Square));
      for (int K = 0; K != 3; ++K)
        Forces[Self + K] += Along(K) * Pull;
    }
  measure(row(N), {Floats(4 * N), Bodies, N}, Forces);
}

static void activation(int N) {
  Floats In = floats(N);
  measure(row(N), {Floats(N), In, N}, table(N, [&](int I) {
            return std::log1p(std::exp(In[I])) / std::sqrt(1 + std::abs(In[I]));
          }));
}

static void hash(int Size) {
  int N = Size / 4, Rounds = 64;
  Ints In = ints(N, 1 << 30);
  measure(row(N), {Ints(N), In, Rounds}, table(N, [&](int I) {
            unsigned State = In[I];
            for (int Round = 0; Round != Rounds; ++Round)
              State =
                  std::rotl((State ^ State >> 15) * 0x2c1b3c6du, 13) + Round;
            return int(State);
          }));
}

static void collatz(int Size) {
  int N = Size / 16;
  // From any of these, the sequence stays within 32 bits.
  Ints In = ints(N, 100000);
  measure(row(N), {Ints(N), In}, table(N, [&](int I) {
            int Steps = 0;
            for (long X = In[I] + 1; X != 1; ++Steps)
              X = X % 2 ? 3 * X + 1 : X / 2;
            return Steps;
          }));
}

static void binarySearch(int Size) {
  int N = Size / 16;
  Ints Keys = ints(N, 1 << 30), Sorted = ints(N, 1 << 30);
  std::sort(Sorted.begin(), Sorted.end());
  measure(row(N), {Ints(N), Keys, Sorted, N}, table(N, [&](int I) {
            return int(std::lower_bound(Sorted.begin(), Sorted.end(), Keys[I]) -
                       Sorted.begin());
          }));
}

static const struct {
  const char *Name, *Group;
  void (*Run)(int Size);
} Cases[] = {
    {"empty", "launch", empty},
    {"copy", "streaming", copy},
    {"saxpy", "streaming", saxpy},
    {"triad", "streaming", triad},
    {"relu4", "streaming", relu4},
    {"stencil2d", "general", stencil2d},
    {"stencil3d", "general", stencil3d},
    {"convolve", "general", convolve},
    {"transpose", "general", transpose},
    {"matmulNaive", "general", matmul<1>},
    {"matmulTiled", "general", matmul<1>},
    {"matmulBlocked", "general", matmul<4>},
    {"sparse", "general", sparse},
    {"treeSum", "general", sums<256>},
    {"sharedScan", "general", scans<256>},
    {"histogram", "general", histogram},
    {"bitonicSort", "general", bitonicSort},
    {"softmax", "general", softmax},
    {"layerNorm", "general", layerNorm},
    {"nbody", "general", nbody},
    {"activation", "general", activation},
    {"hash", "general", hash},
    {"collatz", "general", collatz},
    {"binarySearch", "general", binarySearch},
    {"matmulTensor", "tensor", matmulTensor},
    {"warpSum", "warp", sums<32>},
    {"warpMax", "warp", warpMax},
    {"warpScan", "warp", scans<32>},
    {"blockSum", "warp", sums<256>},
    {"blockScan", "warp", scans<256>},
};

int main(int Count, char **Arguments) {
  for (const auto &Case : Cases) {
    Kernel = Case.Name;
    if (Count < 3) {
      std::printf("%s %s\n", Case.Name, Case.Group);
    } else if (std::count(Arguments + 3, Arguments + Count, Kernel)) {
      Seconds = std::atof(Arguments[2]);
      Random.seed();
      Case.Run(std::atoi(Arguments[1]));
    }
  }
}
