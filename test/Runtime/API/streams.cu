// Streams, their implicit order, events and host functions.
// OPTIMIZE: -O0
#include "../Inputs/check.h"
#include <thread>

static cudaStream_t blocking, loose;

static void attributes() {
  int least, greatest, value;
  unsigned flags;
  unsigned long long first, second;
  cudaStream_t urgent;
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  OK(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -1000));
  OK(cudaStreamGetPriority(urgent, &value));
  EQUAL(value, greatest);
  OK(cudaStreamGetFlags(urgent, &flags));
  EQUAL(flags, cudaStreamNonBlocking);
  OK(cudaStreamGetDevice(urgent, &value));
  EQUAL(value, 0);
  OK(cudaStreamGetId(urgent, &first));
  OK(cudaStreamGetId(0, &second));
  HOLDS(first != second);

  cudaStreamAttrValue given = {}, taken = {};
  given.accessPolicyWindow.num_bytes = 64;
  OK(cudaStreamSetAttribute(urgent, cudaStreamAttributeAccessPolicyWindow,
                            &given));
  OK(cudaStreamCopyAttributes(loose, urgent));
  OK(cudaStreamGetAttribute(loose, cudaStreamAttributeAccessPolicyWindow,
                            &taken));
  EQUAL(taken.accessPolicyWindow.num_bytes, 64);
  FAILS(InvalidValue,
        cudaStreamSetAttribute(urgent, cudaLaunchAttributeCooperative, &given));
  given.priority = least;
  OK(cudaStreamSetAttribute(urgent, cudaStreamAttributePriority, &given));
  OK(cudaStreamGetPriority(urgent, &value));
  EQUAL(value, least);

  OK(cudaStreamDestroy(urgent));
  FAILS(InvalidResourceHandle, cudaStreamDestroy(urgent));
  FAILS(InvalidResourceHandle, cudaStreamDestroy(0));
  FAILS(InvalidResourceHandle, cudaStreamGetPriority(urgent, &value));
  FAILS(InvalidResourceHandle, cudaStreamGetFlags(urgent, &flags));
  FAILS(InvalidResourceHandle, cudaStreamGetDevice(urgent, &value));
  FAILS(InvalidResourceHandle, cudaStreamGetId(bogus, &first));
  FAILS(InvalidResourceHandle,
        cudaStreamGetAttribute(bogus, cudaStreamAttributePriority, &taken));
  FAILS(InvalidResourceHandle, cudaStreamCopyAttributes(loose, bogus));
  FAILS(InvalidResourceHandle, cudaStreamQuery(bogus));
  FAILS(InvalidValue, cudaStreamCreate(nullptr));
  FAILS(InvalidValue, cudaStreamCreateWithFlags(&urgent, 2));
  FAILS(InvalidValue, cudaStreamCreateWithPriority(&urgent, 2, 0));
}

// The stream that goes first is held up, so only the implicit order can keep
// the other from overtaking it.
static void implicitOrder(cudaStream_t first, cudaStream_t second) {
  int *number = newCounter();
  {
    Gate gate(first);
    append<<<1, 1, 0, first>>>(number, 1);
    append<<<1, 1, 0, second>>>(number, 2);
    append<<<1, 1, 0, first>>>(number, 3);
    usleep(2000);
    EQUAL(cudaStreamQuery(second), cudaErrorNotReady);
    OK(cudaGetLastError());
  }
  EQUAL(fetch(number), 123);
  OK(cudaFree(number));
}

static void independence() {
  int *number = newCounter();
  {
    Gate gate(0);
    append<<<1, 1>>>(number, 1);
    append<<<1, 1, 0, loose>>>(number, 2);
    OK(cudaStreamSynchronize(loose));
  }
  EQUAL(fetch(number), 21);

  // A destroyed stream finishes its work, and is still waited for.
  cudaStream_t doomed;
  OK(cudaStreamCreate(&doomed));
  {
    Gate gate(doomed);
    append<<<1, 1, 0, doomed>>>(number, 3);
    OK(cudaStreamDestroy(doomed));
    EQUAL(cudaStreamQuery(0), cudaErrorNotReady);
  }
  EQUAL(fetch(number), 213);

  // Threads' own streams are apart from each other.
  {
    Gate gate(cudaStreamPerThread);
    std::thread([&] {
      append<<<1, 1, 0, cudaStreamPerThread>>>(number, 4);
      OK(cudaStreamSynchronize(cudaStreamPerThread));
    }).join();
  }
  EQUAL(fetch(number), 2134);
}

static void events() {
  cudaEvent_t start, end, untimed;
  float time;
  int *number = newCounter();
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end, cudaEventBlockingSync));
  OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  OK(cudaEventQuery(start));
  FAILS(InvalidResourceHandle, cudaEventElapsedTime(&time, start, end));

  OK(cudaEventRecord(start, blocking));
  OK(cudaEventSynchronize(start));
  {
    Gate gate(blocking);
    append<<<1, 1, 0, blocking>>>(number, 1);
    OK(cudaEventRecordWithFlags(end, blocking, cudaEventRecordDefault));
    OK(cudaStreamWaitEvent(loose, end));
    append<<<1, 1, 0, loose>>>(number, 2);
    EQUAL(cudaEventQuery(end), cudaErrorNotReady);
    EQUAL(cudaEventElapsedTime(&time, start, end), cudaErrorNotReady);
    usleep(5000);
  }
  OK(cudaStreamSynchronize(loose));
  EQUAL(fetch(number), 12);
  OK(cudaEventElapsedTime(&time, start, end));
  OK(cudaEventElapsedTime_v2(&time, start, end));
  HOLDS(time >= 4);

  OK(cudaEventRecord(untimed));
  FAILS(InvalidResourceHandle, cudaEventElapsedTime_v2(&time, start, untimed));
  FAILS(IllegalState,
        cudaEventRecordWithFlags(end, blocking, cudaEventRecordExternal));
  OK(cudaEventDestroy(end));
  FAILS(InvalidResourceHandle, cudaEventDestroy(end));
  FAILS(InvalidResourceHandle, cudaEventRecord(end));
  FAILS(InvalidResourceHandle, cudaEventSynchronize(end));
  FAILS(InvalidResourceHandle, cudaStreamWaitEvent(loose, (cudaEvent_t)loose));
  FAILS(InvalidValue, cudaEventCreate(nullptr));
  FAILS(InvalidValue, cudaEventCreateWithFlags(&end, cudaEventInterprocess));
}

static void callbacks() {
  static int *number;
  OK(cudaMallocHost(&number, sizeof(int)));
  *number = 0;
  cudaStreamCallback_t callback = [](cudaStream_t stream, cudaError_t status,
                                     void *data) {
    HOLDS(stream == blocking && status == cudaSuccess && data == &number);
    *number = *number * 10 + 2;
  };
  append<<<1, 1, 0, blocking>>>(number, 1);
  OK(cudaStreamAddCallback(blocking, callback, &number, 0));
  append<<<1, 1, 0, blocking>>>(number, 3);
  OK(cudaDeviceSynchronize());
  OK(cudaStreamQuery(blocking));
  EQUAL(*number, 123);
  FAILS(InvalidValue, cudaStreamAddCallback(blocking, callback, nullptr, 1));
  FAILS(InvalidValue, cudaLaunchHostFunc(blocking, nullptr, nullptr));
}

int main() {
  OK(cudaStreamCreate(&blocking));
  OK(cudaStreamCreateWithFlags(&loose, cudaStreamNonBlocking));
  attributes();
  implicitOrder(0, blocking);
  implicitOrder(blocking, cudaStreamLegacy);
  implicitOrder(cudaStreamPerThread, 0);
  independence();
  events();
  callbacks();
  puts("PASS");
}
