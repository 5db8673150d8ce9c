// cuRAND's device API: calls in a random order, on states from all over each
// generator's period.
// FLAGS: -lcurand
#include "Inputs/random.h"

using Philox = curandStatePhilox4_32_10;
constexpr int Threads = 32;

struct Vectors {
  curandDirectionVectors32_t narrow;
  curandDirectionVectors64_t wide;
};

// The rarer calls. They are checked on the host alone, since all that code would
// take long to compile for each device.
template <class State> void drawRare(State &s, Dice &dice, Digest &d) {
  switch (dice.below(5)) {
  case 0:
    return d.near(curand_normal_double(&s));
  case 1:
    return d.near(curand_log_normal_double(&s, 0.5, 0.25));
  case 2:
    return d.near(curand_log_normal2(&s, -1, 0.5f));
  case 3:
    return d.exact(curand_poisson(&s, dice.below(2) ? 63.5 : 4001));
  }
  skipahead(dice.anySize(), &s);
  skipahead_sequence(dice.anySize(), &s);
  if constexpr (__is_same(State, curandStateMRG32k3a))
    skipahead_subsequence(dice.anySize() >> 13, &s);
  if constexpr (__is_same(State, Philox)) {
    d.exact(curand_uniform4(&s));
    d.exact(curand_uniform4_double(&s));
    d.near(curand_normal4(&s));
    d.near(curand_log_normal4(&s, 0.5f, 0.25f));
    d.near(curand_log_normal4_double(&s, 0.5, 0.25));
    d.exact(curand_poisson4(&s, 3));
    d.exact(curand_poisson4(&s, 1e6));
  }
}

template <class State, bool WithRare>
__host__ __device__ void pseudo(Dice &dice, Digest &d) {
  State s;
  u64 seed = dice.anySize(), subsequence = dice.anySize();
  // NVIDIA's MRG32k3a has 2^51 subsequences.
  if (__is_same(State, curandStateMRG32k3a))
    subsequence >>= 13;
  curand_init(seed, subsequence, dice.anySize(), &s);
  for (int step = 0; step < 40; step++) {
    switch (dice.below(7)) {
    case 0:
      d.exact(curand(&s));
      break;
    case 1:
      d.exact(curand_uniform(&s));
      break;
    case 2:
      d.exact(curand_uniform_double(&s));
      break;
    case 3:
      d.near(curand_normal(&s));
      break;
    case 4:
      d.near(curand_log_normal(&s, 0.5f, 0.25f));
      break;
    default:
      if constexpr (__is_same(State, Philox))
        d.exact(curand4(&s));
      if constexpr (WithRare)
        drawRare(s, dice, d);
    }
  }
}

template <class State, class Word>
__host__ __device__ void quasi(Word *vectors, Dice &dice, Digest &d) {
  State s;
  curand_init(vectors, Word(dice.anySize()), &s);
  for (int step = 0; step < 3; step++) {
    d.exact(curand(&s));
    d.exact(curand_uniform(&s));
    d.exact(curand_uniform_double(&s));
    skipahead(Word(dice.anySize()), &s);
  }
}

template <bool WithRare>
__host__ __device__ Digest run(unsigned thread, Vectors *vectors) {
  Dice dice{thread};
  Digest d;
  pseudo<curandState, WithRare>(dice, d);
  pseudo<curandStateMRG32k3a, WithRare>(dice, d);
  pseudo<Philox, WithRare>(dice, d);
  quasi<curandStateSobol32>(vectors->narrow, dice, d);
  quasi<curandStateSobol64>(vectors->wide, dice, d);
  return d;
}

static bool check(const Digest *digests, const Digest &expected,
                  const char *what) {
  Digest all;
  for (int thread = 0; thread < Threads; thread++) {
    all.exact(digests[thread].hash);
    all.sum += digests[thread].sum;
    all.rounded += digests[thread].rounded;
  }
  return all.matches(expected, what);
}

#ifdef __CUDA__
__global__ void runAll(Digest *digests, Vectors *vectors) {
  digests[threadIdx.x] = run<false>(threadIdx.x, vectors);
}
#endif

int main() {
  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  Vectors vectors;
  memcpy(vectors.narrow, narrow[7], sizeof vectors.narrow);
  memcpy(vectors.wide, wide[19999], sizeof vectors.wide);

  Digest digests[Threads];
  for (int thread = 0; thread < Threads; thread++)
    digests[thread] = run<true>(thread, &vectors);
  bool ok = check(digests, {0x78cca2ff66e9bdbf, -1255.49667}, "rare calls");
  const Digest expected = {0xdb9da3965f603528, -315.75036};
  for (int thread = 0; thread < Threads; thread++)
    digests[thread] = run<false>(thread, &vectors);
  ok &= check(digests, expected, "host");
#ifdef __CUDA__
  Digest *results;
  Vectors *copy;
  cudaMalloc(&results, sizeof digests);
  cudaMalloc(&copy, sizeof vectors);
  cudaMemcpy(copy, &vectors, sizeof vectors, cudaMemcpyHostToDevice);
  runAll<<<1, Threads>>>(results, copy);
  ok &= !cudaMemcpy(digests, results, sizeof digests, cudaMemcpyDeviceToHost);
  ok &= check(digests, expected, "device");
#endif
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
