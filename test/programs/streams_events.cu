// Checks ordering across two streams with events and a host function, direct
// and as a graph.
#include "Inputs/expect.h"

constexpr int N = 256;
constexpr size_t BYTES = N * sizeof(int);

struct Job {
  int *host, *device;
  cudaStream_t first, second;
  cudaEvent_t scaled, finished;
  int calls;
  long long sum;
};

__global__ void affine(int *data, int scale, int offset) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = data[i] * scale + offset;
}

static void CUDART_CB summarize(void *data) {
  Job *job = (Job *)data;
  job->calls++;
  job->sum = 0;
  for (int i = 0; i < N; i++)
    job->sum += job->host[i];
}

// Turns every host value x into 2 * (3 * x + 1) + 5, forking to the second
// stream and back.
static void enqueue(Job &job) {
  CHECK(cudaMemcpyAsync(job.device, job.host, BYTES, cudaMemcpyHostToDevice,
                        job.first));
  affine<<<N / 64, 64, 0, job.first>>>(job.device, 3, 1);
  CHECK(cudaEventRecord(job.scaled, job.first));
  CHECK(cudaStreamWaitEvent(job.second, job.scaled, 0));
  affine<<<N / 64, 64, 0, job.second>>>(job.device, 2, 5);
  CHECK(cudaMemcpyAsync(job.host, job.device, BYTES, cudaMemcpyDeviceToHost,
                        job.second));
  CHECK(cudaEventRecord(job.finished, job.second));
  CHECK(cudaStreamWaitEvent(job.first, job.finished, 0));
  CHECK(cudaLaunchHostFunc(job.first, summarize, &job));
  CHECK(cudaGetLastError());
}

static void verify(const char *what, Job &job, int passes) {
  CHECK(cudaStreamSynchronize(job.first));
  long long sum = 0;
  for (int i = 0; i < N; i++) {
    int want = i;
    for (int pass = 0; pass < passes; pass++)
      want = 2 * (3 * want + 1) + 5;
    expect(what, i, job.host[i], want);
    sum += want;
  }
  expect("host function calls", passes, job.calls, passes);
  expect("host function sum", passes, job.sum, sum);
}

int main() {
  Job job = {};
  CHECK(cudaMallocHost(&job.host, BYTES));
  CHECK(cudaMalloc(&job.device, BYTES));
  CHECK(cudaStreamCreate(&job.first));
  CHECK(cudaStreamCreate(&job.second));
  CHECK(cudaEventCreate(&job.scaled));
  CHECK(cudaEventCreate(&job.finished));
  for (int i = 0; i < N; i++)
    job.host[i] = i;

  enqueue(job);
  verify("direct", job, 1);
  float milliseconds = -1;
  CHECK(cudaEventQuery(job.finished));
  CHECK(cudaEventElapsedTime(&milliseconds, job.scaled, job.finished));
  expect("elapsed time is not negative", 0, milliseconds >= 0, true);

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  CHECK(cudaStreamBeginCapture(job.first, cudaStreamCaptureModeGlobal));
  enqueue(job);
  CHECK(cudaStreamEndCapture(job.first, &graph));
  verify("capture runs nothing", job, 1);
  CHECK(cudaGraphInstantiate(&executable, graph, 0));
  CHECK(cudaGraphLaunch(executable, job.first));
  CHECK(cudaGraphLaunch(executable, job.first));
  verify("graph launched twice", job, 3);

  CHECK(cudaGraphExecDestroy(executable));
  CHECK(cudaGraphDestroy(graph));
  CHECK(cudaStreamDestroy(job.first));
  CHECK(cudaStreamDestroy(job.second));
  CHECK(cudaFreeHost(job.host));
  puts("PASS");
  return 0;
}
