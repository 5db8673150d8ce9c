// Usage: make-fat-binary OUTPUT TARGET...
//
// Compiles a kernel to portable SPIR-V, and that for each target on a thread of
// its own. Writes all the images as one fat binary.
#include <heddle/Compiler.h>

#include <fstream>
#include <future>
#include <iostream>

using namespace heddle::api;

static constexpr char Source[] = R"(
extern "C" __global__ void scale(float *X) { X[threadIdx.x] *= FACTOR; }
)";

template <typename T> static T check(Result<T> Outcome) {
  for (const Diagnostic &D : Outcome.Diagnostics)
    std::cerr << D.Text;
  if (!Outcome)
    std::exit(1);
  return std::move(*Outcome);
}

int main(int Argc, char **Argv) {
  if (Argc < 2) {
    std::cerr << "usage: make-fat-binary OUTPUT TARGET...\n";
    return 1;
  }
  Module Program = check(compileSource(Source, "scale.cu", {"-DFACTOR=2"}));

  const std::string SPIRV = Program.Images.front().Bytes;
  std::vector<std::future<Result<Image>>> Jobs;
  for (int I = 2; I != Argc; ++I)
    Jobs.push_back(std::async(std::launch::async, [&SPIRV, Target = Argv[I]] {
      return compileImage(SPIRV, Target);
    }));
  for (auto &Job : Jobs)
    Program.Images.push_back(check(Job.get()));

  std::ofstream Output(Argv[1], std::ios::binary);
  return !(Output << check(writeFatBinary(Program)) << std::flush);
}
