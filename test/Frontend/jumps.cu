// Only a case label that leaves nothing to clean up may skip an initialisation.
// DEFINE: %{compile} = not heddle-clang++ -fno-caret-diagnostics -c %s -o %t.o
// DEFINE: %{check} = FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: %{compile} 2>&1 | %{check} --check-prefixes=CHECK,WARN
// RUN: %{compile} -w 2>&1 | %{check}

struct Owner {
  __device__ Owner(int);
  __device__ ~Owner();
};

// clang-format off
__device__ void destructor(int n) {
  switch (n) {
    int harmless = 1;
    Owner owner(harmless);
    int another = 2;
  case 1:; // CHECK: :[[@LINE]]:3: error: cannot jump from switch
  }        // CHECK-NEXT: :[[@LINE-3]]:11: note: jump bypasses
}

__device__ void temporary(int n) {
  switch (n) {
    const Owner &owner = 1;
  case 1:; // CHECK: :[[@LINE]]:3: error: cannot jump from switch
  }
}

void intoTry(int n) {
  switch (n)
    try { case 1:; } catch (...) {} // CHECK: :[[@LINE]]:11: error: cannot jump
}

template <class T> __device__ void instantiated(int n) {
  switch (n) {
    T value = 1;
  case 1:; // CHECK: :[[@LINE]]:3: error: cannot jump from switch
  }
}
template void instantiated<Owner>(int);

__device__ void harmless(int n) {
  switch (n) {
    int x = 1;
  case 1:; // WARN: :[[@LINE]]:3: warning: jump bypasses the initialization of 'x'
  }
}
