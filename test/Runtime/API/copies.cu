// Copies and fills of every shape, against a model on the host.
// OPTIMIZE: -O0
#include "../Inputs/check.h"

constexpr size_t W = 16, H = 6, D = 4, Size = W * H * D;
static unsigned char source[Size], model[Size], seen[Size], *memory, *spare;
static cudaStream_t stream;
__device__ short table[8];

#define MATCHES()                                                              \
  (OK(cudaMemcpy(seen, memory, Size, ToHost)),                                 \
   HOLDS(!memcmp(seen, model, Size)))

static size_t indexOf(cudaPos p, size_t x, size_t y, size_t z) {
  return ((p.z + z) * H + p.y + y) * W + p.x + x;
}

// Each round changes a random box, by a call that can express it.
static void randomBoxes() {
  const cudaPitchedPtr target = {memory, W, W, H};
  srand(1);
  for (int round = 0; round < 48; ++round) {
    int dimensions = round % 3 + 1;
    bool isAsync = round / 3 % 2, isFill = round / 6 % 2;
    cudaExtent size = {rand() % W + 1, dimensions > 1 ? rand() % H + 1 : 1,
                       dimensions > 2 ? rand() % D + 1 : 1};
    auto corner = [&] {
      return make_cudaPos(rand() % (W - size.width + 1),
                          rand() % (H - size.height + 1),
                          rand() % (D - size.depth + 1));
    };
    cudaPos to = corner(), from = corner();
    for (size_t z = 0; z < size.depth; ++z)
      for (size_t y = 0; y < size.height; ++y)
        for (size_t x = 0; x < size.width; ++x)
          model[indexOf(to, x, y, z)] =
              isFill ? round : source[indexOf(from, x, y, z)];

    void *start = memory + indexOf(to, 0, 0, 0),
         *origin = source + indexOf(from, 0, 0, 0);
    cudaMemcpy3DParms p = {nullptr, from, {source, W, W, H}, nullptr, to,
                           target,  size, cudaMemcpyDefault};
    switch (isFill * 100 + dimensions * 10 + isAsync) {
    case 10:
      OK(cudaMemcpy(start, origin, size.width, ToDevice));
      break;
    case 11:
      OK(cudaMemcpyAsync(start, origin, size.width, ToDevice, stream));
      break;
    case 20:
      OK(cudaMemcpy2D(start, W, origin, W, size.width, size.height, ToDevice));
      break;
    case 21:
      OK(cudaMemcpy2DAsync(start, W, origin, W, size.width, size.height,
                           ToDevice, stream));
      break;
    case 30:
      OK(cudaMemcpy3D(&p));
      break;
    case 31:
      OK(cudaMemcpy3DAsync(&p, stream));
      break;
    case 110:
      OK(cudaMemset(start, round + 256, size.width));
      break;
    case 111:
      OK(cudaMemsetAsync(start, round, size.width, stream));
      break;
    case 120:
      OK(cudaMemset2D(start, W, round, size.width, size.height));
      break;
    case 121:
      OK(cudaMemset2DAsync(start, W, round, size.width, size.height, stream));
      break;
    case 130:
      OK(cudaMemset3D({start, W, W, H}, round, size));
      break;
    case 131:
      OK(cudaMemset3DAsync({start, W, W, H}, round, size, stream));
      break;
    }
    MATCHES();
  }
}

static void mistakes() {
  OK(cudaMemcpy(nullptr, nullptr, 0, ToDevice));
  FAILS(InvalidValue, cudaMemcpy(memory + 1, source, Size, ToDevice));
  FAILS(InvalidValue, cudaMemcpy(seen, source, 1, ToDevice));
  FAILS(InvalidValue, cudaMemcpy(memory, source, 1, ToHost));
  FAILS(InvalidValue, cudaMemcpy(nullptr, memory, 1, ToHost));
  FAILS(InvalidValue, cudaMemcpy(seen, memory, -1, cudaMemcpyDefault));
  FAILS(InvalidMemcpyDirection,
        cudaMemcpy(memory, source, 1, cudaMemcpyKind(5)));
  FAILS(InvalidResourceHandle,
        cudaMemcpyAsync(memory, source, 1, ToDevice, bogus));
  FAILS(InvalidPitchValue,
        cudaMemcpy2D(memory, W, source, W, W + 1, 1, ToDevice));
  FAILS(InvalidValue,
        cudaMemcpy2DAsync(memory, size_t(1) << 63, source, W, W, 3, ToDevice));
  cudaMemcpy3DParms p = {nullptr,   {},        {source, W, W, H},
                         nullptr,   {0, 0, 1}, {memory, W, W, H},
                         {W, H, D}, ToDevice};
  FAILS(InvalidValue, cudaMemcpy3D(&p));
  FAILS(InvalidValue, cudaMemcpy3DAsync(nullptr));
  FAILS(InvalidValue, cudaMemset(memory, 0, Size + 1));
  FAILS(InvalidValue, cudaMemsetAsync(seen, 0, 1));
  FAILS(InvalidValue, cudaMemset2D(memory, W, 0, W + 1, 2));
  FAILS(InvalidValue, cudaMemset2DAsync(bogus, W, 0, W, 2));
  FAILS(InvalidValue, cudaMemset3D({memory, W, W, H}, 0, {W, H + 1, 2}));
  FAILS(InvalidValue, cudaMemset3DAsync({memory, W, W, H}, 0, {W, H, D + 1}));
  MATCHES();
}

// The program may reuse pageable memory as soon as an asynchronous call
// returns.
static void pageableMemory() {
  memcpy(model, source, Size);
  memcpy(seen, source, Size);
  OK(cudaMemsetAsync(memory, 0, Size, stream));
  OK(cudaLaunchHostFunc(stream, [](void *) { usleep(3000); }, nullptr));
  OK(cudaMemcpyAsync(memory, seen, Size, ToDevice, stream));
  memset(seen, 0, Size);
  OK(cudaMemcpyAsync(seen, memory, Size, ToHost, stream));
  HOLDS(!memcmp(seen, source, Size));
}

static void peersAndBatches() {
  OK(cudaMemcpy(spare, source, Size, ToDevice));
  OK(cudaMemset(memory, 0, Size));
  OK(cudaMemcpyPeer(memory, 0, spare, 0, W));
  OK(cudaMemcpyPeerAsync(memory + W, 0, spare + W, 0, W * (H - 1), stream));
  cudaMemcpy3DPeerParms p = {nullptr,  {0, 0, 1}, {spare, W, W, H},  0,
                             nullptr,  {0, 0, 1}, {memory, W, W, H}, 0,
                             {W, H, 1}};
  OK(cudaMemcpy3DPeer(&p));
  p.srcPos.z = p.dstPos.z = 2;
  OK(cudaMemcpy3DPeerAsync(&p, stream));

  void *to[] = {memory + Size - W * H, memory + Size - 2 * W},
       *from[] = {spare + Size - W * H, source + Size - 2 * W};
  size_t sizes[] = {W * (H - 2), W}, first = 0, failed;
  cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
  OK(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &first, 1, &failed,
                          stream));
  cudaMemcpy3DBatchOp op = {
      {cudaMemcpyOperandTypePointer, {{source + Size - W}}},
      {cudaMemcpyOperandTypePointer, {{memory + Size - W}}},
      {W / 2, 2, 1},
      cudaMemcpySrcAccessOrderDuringApiCall};
  OK(cudaMemcpy3DBatchAsync(1, &op, &failed, 0, stream));
  MATCHES();

  sizes[1] = Size;
  FAILS(InvalidValue, cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes,
                                           &first, 1, &failed, stream));
  EQUAL(failed, 1);
  FAILS(InvalidValue, cudaMemcpy3DBatchAsync(1, &op, &failed, 0, 0));
  FAILS(InvalidDevice, cudaMemcpyPeer(memory, 99, spare, 0, 1));
  FAILS(InvalidValue, cudaMemcpyPeerAsync(memory, 0, source, 0, 1));
  p.srcDevice = -1;
  FAILS(InvalidDevice, cudaMemcpy3DPeer(&p));
  FAILS(InvalidValue, cudaMemcpy3DPeerAsync(nullptr));
}

static void symbols() {
  size_t size;
  void *address;
  OK(cudaMemcpyToSymbol(table, source, 10));
  OK(cudaMemcpyToSymbolAsync(table, spare + 10, 6, 10, OnDevice, stream));
  OK(cudaMemcpyFromSymbol(seen, table, 4));
  OK(cudaMemcpyFromSymbolAsync(seen + 4, table, 12, 4, ToHost, stream));
  HOLDS(!memcmp(seen, source, 16));
  OK(cudaGetSymbolSize(&size, table));
  EQUAL(size, 16);
  OK(cudaGetSymbolAddress(&address, table));
  FAILS(InvalidValue, cudaFree(address));
  FAILS(InvalidValue, cudaMemcpyToSymbol(table, source, 10, 7));
  FAILS(InvalidMemcpyDirection,
        cudaMemcpyToSymbolAsync(table, source, 1, 0, ToHost));
  FAILS(InvalidSymbol, cudaMemcpyFromSymbol(seen, "table", 1));
  FAILS(InvalidValue, cudaMemcpyFromSymbolAsync(seen, table, 2, -1));
  FAILS(InvalidSymbol, cudaGetSymbolSize(&size, source));
  FAILS(InvalidSymbol, cudaGetSymbolAddress(&address, (const void *)append));
}

static void arrays() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<ushort2>();
  cudaArray_t a, b, volume;
  OK(cudaMallocArray(&a, &format, W / 4, H));
  OK(cudaMallocArray(&b, &format, W / 4, H));
  OK(cudaMemcpy2DToArray(a, 0, 0, source, W, W, 2, ToDevice));
  OK(cudaMemcpy2DToArrayAsync(a, 0, 2, spare + 2 * W, W, 4, 1, OnDevice,
                              stream));
  OK(cudaMemcpyToArray(a, 4, 2, source + 2 * W + 4, 2 * W, ToDevice));
  OK(cudaMemcpyToArrayAsync(a, 4, 4, source + 4 * W + 4, 2 * W - 4, ToDevice,
                            stream));
  OK(cudaMemcpy2DArrayToArray(b, 0, 0, a, 0, 0, W, 3));
  OK(cudaMemcpyArrayToArray(b, 0, 3, a, 0, 3, 3 * W));
  memset(seen, 0, Size);
  OK(cudaMemcpy2DFromArray(seen, W, b, 0, 0, 8, 2, ToHost));
  OK(cudaMemcpy2DFromArrayAsync(seen + 8, W, b, 8, 0, 8, 2, ToHost, stream));
  OK(cudaMemcpyFromArray(seen + 2 * W, b, 0, 2, W + 4, ToHost));
  OK(cudaMemcpyFromArrayAsync(seen + 3 * W + 4, b, 4, 3, 3 * W - 4, ToHost,
                              stream));
  HOLDS(!memcmp(seen, source, W * H));

  // With an array, extents and its positions count elements.
  OK(cudaMalloc3DArray(&volume, &format, {W / 4, H, D}));
  cudaMemcpy3DParms in = {nullptr, {}, {source, W, W, H}, volume,
                          {},      {}, {W / 4, H, D},     ToDevice};
  cudaMemcpy3DParms out = {volume, {1, 2, 3},       {},        nullptr,
                           {},     {seen, 4, 4, 1}, {1, 1, 1}, ToHost};
  OK(cudaMemcpy3D(&in));
  OK(cudaMemcpy3D(&out));
  HOLDS(!memcmp(seen, source + indexOf({4, 2, 3}, 0, 0, 0), 4));

  FAILS(InvalidValue, cudaMemcpy2DToArray(a, 4, 0, source, W, W, 1, ToDevice));
  FAILS(InvalidMemcpyDirection,
        cudaMemcpy2DToArrayAsync(a, 0, 0, source, W, W, 1, ToHost));
  FAILS(InvalidValue, cudaMemcpy2DFromArray(seen, W, a, 0, 1, W, H, ToHost));
  FAILS(InvalidPitchValue,
        cudaMemcpy2DFromArrayAsync(seen, 4, a, 0, 0, W, H, ToHost));
  FAILS(InvalidMemcpyDirection,
        cudaMemcpy2DArrayToArray(b, 0, 0, a, 0, 0, W, 1, ToHost));
  FAILS(InvalidValue, cudaMemcpyToArray(a, 4, 0, source, W * H, ToDevice));
  FAILS(InvalidResourceHandle,
        cudaMemcpyToArrayAsync(bogus, 0, 0, source, 4, ToDevice));
  FAILS(InvalidValue, cudaMemcpyFromArray(seen, a, 0, H, 4, ToHost));
  FAILS(InvalidMemcpyDirection,
        cudaMemcpyFromArrayAsync(seen, a, 0, 0, 4, ToDevice));
  FAILS(InvalidValue, cudaMemcpyArrayToArray(b, 0, 1, a, 0, 0, W * H));
}

int main() {
  for (size_t i = 0; i < Size; ++i)
    source[i] = i * 37 + i / 256 + 1;
  OK(cudaStreamCreate(&stream));
  OK(cudaMalloc(&memory, Size));
  OK(cudaMalloc(&spare, Size));
  OK(cudaMemset(memory, 0, Size));
  randomBoxes();
  mistakes();
  pageableMemory();
  peersAndBatches();
  symbols();
  arrays();
  puts("PASS");
}
