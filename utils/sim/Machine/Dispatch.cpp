//===- Dispatch.cpp - Runs one kernel launch ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wave starts as "Initial Kernel Execution State" in LLVM's AMDGPU guide
// says; all else that it can read is garbage. Waves take turns of random
// length, so that a missing barrier shows. The random numbers are the same in
// every run.
//
//===----------------------------------------------------------------------===//

#include "Machine/Dispatch.h"
#include "Machine/CodeObject.h"
#include "Machine/Statistics.h"
#include "Machine/Stop.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::amdhsa;
using namespace heddle::sim;

// Only the GPUs' thread uses these.
static uint64_t RandomState = 1;
static auto &SpareWaves = *new std::vector<std::unique_ptr<Wave>>;

static uint32_t nextRandom() {
  RandomState = RandomState * 6364136223846793005 + 1442695040888963407;
  return RandomState >> 32;
}

static void fillWithGarbage(void *Bytes, size_t Size) {
  constexpr size_t Chunk = 4096;
  static const auto Garbage = [] {
    std::array<uint32_t, 2 * Chunk / 4> Words;
    for (uint32_t &Word : Words)
      Word = nextRandom();
    return Words;
  }();
  for (size_t Done = 0; Done < Size; Done += Chunk)
    std::memcpy(static_cast<char *>(Bytes) + Done,
                &Garbage[nextRandom() % (Chunk / 4)],
                std::min(Chunk, Size - Done));
}

Dispatch::Dispatch(const Target &GPU, const DispatchRequest &Request)
    : Request(Request) {
  RegionRef Image = findRegion(Request.KernelObject);
  Code = Image && Image->Owner == &GPU ? Image->Code.get() : nullptr;
  if (!Code || Code->nameAt(Request.KernelObject).empty())
    stop("a launch names " + hex(Request.KernelObject) +
         ", which is no kernel loaded on its GPU");
  std::memcpy(&Descriptor, reinterpret_cast<void *>(Request.KernelObject),
              sizeof(Descriptor));

  unsigned Properties = Descriptor.kernel_code_properties;
  Kernel.GPU = &GPU;
  Kernel.Images.insert(Image);
  Kernel.KernelName = Code->nameAt(Request.KernelObject);
  Kernel.WaveSize =
      Properties & KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32 ? 32 : 64;
  Kernel.HasDynamicStack = Properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK;
  Kernel.LDSBytes = Request.LDSBytes;
  Kernel.ScratchBytesPerLane =
      Descriptor.compute_pgm_rsrc2 & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT
          ? alignTo(Request.ScratchBytesPerLane, 4)
          : 0;

  unsigned Granules =
      1 + AMDHSA_BITS_GET(Descriptor.compute_pgm_rsrc1,
                          COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT);
  unsigned Registers =
      Granules * (GPU.hasAccumulators() || Kernel.WaveSize == 32 ? 8 : 4);
  Kernel.VGPRs = std::min(Registers, 256u);
  Kernel.AGPRs = 0;
  if (GPU.hasAccumulators()) {
    unsigned Offset = AMDHSA_BITS_GET(Descriptor.compute_pgm_rsrc3,
                                      COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET);
    Kernel.VGPRs = std::min(Registers, 4 * (Offset + 1));
    Kernel.AGPRs = std::min(Registers - Kernel.VGPRs, 256u);
  }

  uint64_t Threads = 1;
  for (unsigned Dim = 0; Dim != 3; ++Dim) {
    if (!Request.BlockThreads[Dim])
      stop("kernel " + Kernel.KernelName + " is launched with empty blocks");
    GridBlocks[Dim] =
        divideCeil(Request.GridThreads[Dim], Request.BlockThreads[Dim]);
    NumBlocks *= GridBlocks[Dim];
    Threads *= Request.BlockThreads[Dim];
  }
  WavesPerBlock = divideCeil(Threads, Kernel.WaveSize);
  checkResources();
  MaxResidentBlocks = std::min(
      Target::ComputeUnits * Target::WavesPerComputeUnit / WavesPerBlock,
      Target::ComputeUnits * Target::LDSBytes / std::max(Kernel.LDSBytes, 1u));
}

void Dispatch::checkResources() const {
  const Target &GPU = *Kernel.GPU;
  auto Require = [&](uint64_t Needed, const char *What, const char *Holder,
                     uint64_t Available) {
    if (Needed > Available)
      stop("kernel " + Kernel.KernelName + " needs " + Twine(Needed) + " " +
           What + ", but " + Holder + " has " + Twine(Available));
  };
  Require(WavesPerBlock * Kernel.WaveSize, "lanes", "a block", 1024);
  Require(Descriptor.group_segment_fixed_size, "bytes of LDS", "the launch",
          Request.LDSBytes);
  Require(Request.LDSBytes, "bytes of LDS", "the GPU", Target::LDSBytes);
  Require(Descriptor.private_segment_fixed_size, "bytes of scratch",
          "the launch", Request.ScratchBytesPerLane);
  Require(Request.ScratchBytesPerLane, "bytes of scratch", "a lane",
          GPU.MaxScratchBytesPerWave / Kernel.WaveSize);
  constexpr unsigned SIMDsPerBlock = 4;
  Require(divideCeil(WavesPerBlock, SIMDsPerBlock) *
              (Kernel.VGPRs + Kernel.AGPRs),
          "vector registers in each SIMD", "the GPU",
          GPU.VGPRsPerSIMD * GPU.waveSize() / Kernel.WaveSize);
}

void Dispatch::setUpScalars(Wave &W) const {
  const Target &GPU = *Kernel.GPU;
  unsigned Next = 0;
  auto Push = [&](bool Enabled, uint64_t Value, unsigned Count) {
    if (Enabled) {
      W.write(Operand::scalar(Next, Count), Value);
      Next += Count;
    }
  };

  unsigned Wanted = Descriptor.kernel_code_properties;
  bool WantsBuffer =
      Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER;
  // A swizzled buffer that adds the lane's number, with a wave as its stride.
  uint64_t IndexStride = Kernel.WaveSize == 32 ? 2 : 3;
  Push(WantsBuffer, ScratchBase | uint64_t(1) << 63, 2);
  Push(WantsBuffer, UINT32_MAX | (IndexStride << 21 | 1 << 23) << 32, 2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR,
       Request.PacketAddress, 2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR,
       Request.QueueAddress, 2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR,
       Request.Arguments, 2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, Request.Id, 2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, ScratchBase,
       2);
  Push(Wanted & KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE,
       Kernel.ScratchBytesPerLane, 1);

  if (unsigned Preloaded = AMDHSA_BITS_GET(Descriptor.kernarg_preload,
                                           KERNARG_PRELOAD_SPEC_LENGTH)) {
    uint64_t Address =
        Request.Arguments + 4 * AMDHSA_BITS_GET(Descriptor.kernarg_preload,
                                                KERNARG_PRELOAD_SPEC_OFFSET);
    std::memcpy(&W.S[Next], W.global(Address, 4 * Preloaded, Access::Read),
                4 * Preloaded);
    // Skips the prologue for firmware that cannot preload.
    W.PC += 256;
  }

  uint32_t Resources = Descriptor.compute_pgm_rsrc2;
  const auto &[X, Y, Z] = W.Group->Id;
  Next =
      AMDHSA_BITS_GET(Resources, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  if (GPU.Generation == Family::RDNA4) {
    bool HasZ = Resources & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z;
    W.S[TTMP0 + 7] = (Y & 0xffff) | (HasZ ? Z << 16 : 0);
    W.S[TTMP0 + 8] = W.Index << 25;
    W.S[TTMP0 + 9] = X;
  } else {
    Push(Resources & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X, X, 1);
    Push(Resources & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Y, Y, 1);
    Push(Resources & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z, Z, 1);
  }
  Push(Resources & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO,
       uint32_t(W.Index == 0) << 31 | WavesPerBlock, 1);
  if (GPU.hasArchitectedScratch())
    W.write(Operand::scalar(FlatScratch, 2), ScratchBase + ScratchWaveOffset);
  else
    Push(Resources & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT,
         ScratchWaveOffset, 1);
}

/// Gives each lane its thread's position, and enables the lanes that have one.
static void setUpThreads(Wave &W, const std::array<uint32_t, 3> &Extent,
                         unsigned Dimensions) {
  unsigned First = W.Index * W.size();
  unsigned Count =
      std::min(Extent[0] * Extent[1] * Extent[2] - First, W.size());
  W.write(Operand::scalar(EXEC, 2), maskTrailingOnes<uint64_t>(Count));

  bool Packed = W.Kernel->GPU->hasPackedThreadIds();
  std::array<uint32_t, 3> Id = {First % Extent[0],
                                First / Extent[0] % Extent[1],
                                First / Extent[0] / Extent[1]};
  for (unsigned Lane = 0; Lane != Count; ++Lane) {
    W.lane(0, Lane) = Id[0];
    for (unsigned Dim = 1; Dim < Dimensions; ++Dim) {
      if (Packed)
        W.lane(0, Lane) |= Id[Dim] << 10 * Dim;
      else
        W.lane(Dim, Lane) = Id[Dim];
    }
    for (unsigned Dim = 0; Dim != 3 && ++Id[Dim] == Extent[Dim]; ++Dim)
      Id[Dim] = 0;
  }
}

static void setUpScratch(Wave &W) {
  size_t PerLane = W.Kernel->ScratchBytesPerLane;
  if (PerLane * W.size() > W.ScratchCapacity) {
    W.ScratchCapacity = PerLane * W.size();
    W.Scratch.reset(new char[W.ScratchCapacity]);
  }
  // Most of a large stack is never used; leave its pages untouched.
  constexpr size_t GarbageBytes = 256;
  for (unsigned Lane = 0; PerLane && Lane != W.size(); ++Lane)
    fillWithGarbage(&W.Scratch[Lane * PerLane],
                    std::min(PerLane, GarbageBytes));
}

void Dispatch::startWave(Block &Group, unsigned Index,
                         const std::array<uint32_t, 3> &Extent) {
  if (SpareWaves.empty())
    SpareWaves.emplace_back(new Wave);
  Wave &W = *Waves.emplace_back(std::move(SpareWaves.back()));
  SpareWaves.pop_back();

  W.PC = W.CurrentPC =
      Request.KernelObject + Descriptor.kernel_code_entry_byte_offset;
  W.Mode = Descriptor.compute_pgm_rsrc1 >>
               COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT &
           FloatModeMask;
  W.Size = Kernel.WaveSize;
  W.State = Wave::Running;
  W.HasSignaled = false;
  W.Index = Index;
  W.Kernel = &Kernel;
  W.Group = &Group;
  W.Code = Code;

  fillWithGarbage(W.S, sizeof(W.S));
  W.write(Operand::scalar(SCC, 2), W.S[SCC] & 1);
  for (unsigned Half = 0; Half != W.size() / 32; ++Half) {
    fillWithGarbage(&W.V[Half][0], Kernel.VGPRs * sizeof(Row));
    fillWithGarbage(&W.V[Half][AGPR0], Kernel.AGPRs * sizeof(Row));
  }
  setUpScratch(W);
  setUpScalars(W);
  unsigned LastDimension = AMDHSA_BITS_GET(
      Descriptor.compute_pgm_rsrc2, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  setUpThreads(W, Extent, std::min(LastDimension + 1, 3u));
}

void Dispatch::startBlock() {
  Block &Group = Blocks.emplace_back();
  // The last block in a dimension may be partial.
  std::array<uint32_t, 3> Extent;
  uint64_t Position = NextBlock++;
  for (unsigned Dim = 0; Dim != 3; ++Dim) {
    Group.Id[Dim] = Position % GridBlocks[Dim];
    Position /= GridBlocks[Dim];
    uint32_t Full = Request.BlockThreads[Dim];
    Extent[Dim] =
        std::min(Full, Request.GridThreads[Dim] - Group.Id[Dim] * Full);
  }
  Group.LDS.resize(alignTo(Kernel.LDSBytes, WidenedLoadBytes));
  fillWithGarbage(Group.LDS.data(), Group.LDS.size());
  Group.LiveWaves =
      divideCeil(Extent[0] * Extent[1] * Extent[2], Kernel.WaveSize);
  for (unsigned Index = 0; Index != Group.LiveWaves; ++Index)
    startWave(Group, Index, Extent);
}

void Dispatch::retire() {
  for (std::unique_ptr<Wave> &W : Waves)
    if (W->State == Wave::Ended)
      SpareWaves.push_back(std::move(W));
  std::erase(Waves, nullptr);
  Blocks.remove_if([](const Block &Group) { return !Group.LiveWaves; });
  if (isDone())
    recordStatistics(Kernel);
}

void Dispatch::step() {
  Kernel.Regions.refresh();
  while (NextBlock != NumBlocks && Blocks.size() < MaxResidentBlocks)
    startBlock();

  for (const std::unique_ptr<Wave> &W : Waves) {
    if (W->State == Wave::AtBarrier &&
        W->AwaitedBarrier != W->Group->BarriersPassed)
      continue;
    W->State = Wave::Running;
    // Mostly long turns, which are fast; some very short, which split what
    // is only a few instructions apart.
    uint32_t Random = nextRandom();
    W->run(Random >> 30 ? Random % 512 : Random % 8);
  }
  retire();
  watchForProgress();
}

static uint64_t hashState(const Wave &W) {
  uint64_t Hash = W.PC ^ reinterpret_cast<uint64_t>(&W) << 20;
  auto Add = [&](const void *Bytes, size_t Size) {
    Hash = Hash * 31 +
           xxh3_64bits(ArrayRef(static_cast<const uint8_t *>(Bytes), Size));
  };
  Add(W.S, sizeof(W.S));
  for (unsigned Half = 0; Half != W.size() / 32; ++Half) {
    Add(&W.V[Half][0], W.Kernel->VGPRs * sizeof(Row));
    Add(&W.V[Half][AGPR0], W.Kernel->AGPRs * sizeof(Row));
  }
  // DenseSet reserves the largest keys.
  return Hash >> 1;
}

bool Dispatch::isStuck() const { return RepeatedSamples >= 32; }

void Dispatch::watchForProgress() {
  constexpr unsigned StepsPerSample = 32, MaxStates = 1 << 18;
  if (std::exchange(Kernel.Progressed, false) ||
      SeenStates.size() > MaxStates) {
    QuietSteps = RepeatedSamples = 0;
    SeenStates.clear();
    return;
  }
  // Hashing is slow, so it begins only when the waves have long been quiet.
  if (++QuietSteps % StepsPerSample && !RepeatedSamples)
    return;
  bool Repeated = true;
  for (const std::unique_ptr<Wave> &W : Waves)
    Repeated &= !SeenStates.insert(hashState(*W)).second;
  RepeatedSamples = Repeated ? RepeatedSamples + 1 : 0;
}

std::string Dispatch::describeWaves() const {
  constexpr size_t MaxListed = 8;
  std::string Text =
      ("\n  kernel " + Kernel.KernelName + " on " + Kernel.GPU->Name + " has " +
       Twine(Waves.size()) + " waves, and " + Twine(NumBlocks - NextBlock) +
       " blocks yet to start")
          .str();
  for (const std::unique_ptr<Wave> &W : ArrayRef(Waves).take_front(MaxListed))
    Text += (W->State == Wave::AtBarrier ? "\n    waits at a barrier: "
                                         : "\n    spins: ") +
            W->describe();
  return Text;
}
