// Usage: list-kernels SOURCE TARGET
//
// Compiles the CUDA source text SOURCE through the C interface, and lists its
// kernels with the size of each one's image for TARGET.
//
//   cc list-kernels.c $(pkg-config --cflags --libs heddle)
#include <heddle/CompilerC.h>

#include <stdio.h>
#include <string.h>

static void print(const HeddleDiagnostic *D, void *Stream) {
  fputs(D->Text, Stream);
}

int main(int Argc, char **Argv) {
  if (Argc != 3) {
    fputs("usage: list-kernels SOURCE TARGET\n", stderr);
    return 1;
  }
  HeddleHandler Handler = {print, stderr};
  HeddleModule *Program = heddleCompileSource(Argv[1], strlen(Argv[1]),
                                              "argument.cu", NULL, 0, &Handler);
  if (!Program)
    return 1;

  HeddleImage Portable, Native;
  HeddleKernel Kernel;
  heddleGetImage(Program, 0, &Portable);
  for (size_t I = 0; heddleGetKernel(Program, I, &Kernel); ++I) {
    HeddleModule *Compiled = heddleCompileImage(Portable.Bytes, Portable.Size,
                                                Argv[2], Kernel.Name, &Handler);
    if (!Compiled)
      return 1;
    heddleGetImage(Compiled, 0, &Native);
    printf("%s: %zu parameters, %zu bytes for %s\n", Kernel.Name,
           Kernel.ParameterCount, Native.Size, Native.Arch);
    heddleFreeModule(Compiled);
  }
  heddleFreeModule(Program);
}
