// cuRAND's Poisson numbers, where they are not NVIDIA's, follow the
// distribution. With an argument, the samples are large enough to be strict.
// FLAGS: -lcurand
#include <algorithm>
#include <curand_kernel.h>
#include <vector>

constexpr int Threads = 32;

__global__ void direct(unsigned *out, int count, double lambda) {
  curandStatePhilox4_32_10_t state;
  curand_init(1, threadIdx.x, 0, &state);
  for (int i = threadIdx.x; i < count; i += Threads)
    out[i] = curand_poisson(&state, lambda);
}

__global__ void quasi(unsigned *out, int count, double lambda) {
  unsigned vectors[32];
  for (int bit = 0; bit < 32; bit++)
    vectors[bit] = 1u << (31 - bit);
  curandStateSobol32_t state;
  curand_init(vectors, threadIdx.x * (count / Threads), &state);
  for (int i = threadIdx.x; i < count; i += Threads)
    out[i] = curand_poisson(&state, lambda);
}

__global__ void tabled(unsigned *out, int count,
                       curandDiscreteDistribution_t table) {
  curandStatePhilox4_32_10_t state;
  curand_init(2, threadIdx.x, 0, &state);
  for (int i = threadIdx.x; i < count / 4; i += Threads)
    reinterpret_cast<uint4 *>(out)[i] = curand_discrete4(&state, table);
}

// Kolmogorov and Smirnov's test, which a right sample fails once in 1,000.
static bool fits(const char *what, unsigned *out, int count, double lambda) {
  std::vector<unsigned> sample(count);
  cudaMemcpy(sample.data(), out, count * sizeof *out, cudaMemcpyDeviceToHost);
  cudaMemset(out, 0xff, count * sizeof *out);
  std::sort(sample.begin(), sample.end());
  double expected = 0, distance = 0, reach = 9 * sqrt(lambda) + 9;
  for (unsigned k = fmax(0, lambda - reach); k < lambda + reach; k++) {
    expected += exp(k * log(lambda) - lambda - lgamma(k + 1.0));
    double upToK =
        std::upper_bound(sample.begin(), sample.end(), k) - sample.begin();
    distance = fmax(distance, fabs(upToK / count - expected));
  }
  if (distance * sqrt(count) < 1.95 && sample.back() < lambda + reach)
    return true;
  printf("%s is off by %g for a mean of %g\n", what, distance, lambda);
  return false;
}

int main(int argc, char **) {
  int count = argc > 1 ? 1 << 19 : 1 << 9;
  unsigned *out;
  cudaMalloc(&out, count * sizeof *out);
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  curandSetStream(generator, stream);

  bool ok = true;
  for (double lambda : {0.3, 64.0, 900.5, 400000.0}) {
    direct<<<1, Threads>>>(out, count, lambda);
    ok &= fits("curand_poisson", out, count, lambda);
    quasi<<<1, Threads>>>(out, count, lambda);
    ok &= fits("curand_poisson of Sobol's", out, count, lambda);

    curandDiscreteDistribution_t table;
    ok &= !curandCreatePoissonDistribution(lambda, &table);
    tabled<<<1, Threads>>>(out, count, table);
    ok &= fits("curand_discrete4", out, count, lambda);
    ok &= !curandDestroyDistribution(table);

    ok &= !curandGeneratePoisson(generator, out, count, lambda);
    ok &= fits("curandGeneratePoisson", out, count, lambda);
  }
  ok &= !curandDestroyGenerator(generator);
  puts(ok ? "PASS" : "FAIL");
  return !ok;
}
