//===- SharedEvent.cpp - The progress of an event, for other processes ----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/SharedEvent.h"
#include "Backend/File.h"
#include "Core/Runtime.h"

#include <bit>
#include <sys/shm.h>
#include <unistd.h>

using namespace heddle;
using namespace heddle::runtime;

namespace {

struct Name {
  int64_t Id;
  uint64_t Token;
  uint64_t Unused[6];
};

} // namespace

SharedEvent::~SharedEvent() { shmdt(Shared); }

Result<SharedEvent::Ref> SharedEvent::attach(int Id) {
  shmid_ds Status;
  HEDDLE_REQUIRE(shmctl(Id, IPC_STAT, &Status) == 0 &&
                 Status.shm_segsz == sizeof(Page));
  void *Address = shmat(Id, nullptr, 0);
  HEDDLE_REQUIRE(Address != reinterpret_cast<void *>(-1));
  return Ref(new SharedEvent(Id, static_cast<Page *>(Address)));
}

Result<SharedEvent::Ref> SharedEvent::create() {
  int Id = shmget(IPC_PRIVATE, sizeof(Page), 0600);
  if (Id < 0)
    return Error(backend::systemError("cannot make an interprocess event"));
  Result<Ref> Made = attach(Id);
  // On Linux it can still be attached, and goes away with its last user.
  shmctl(Id, IPC_RMID, nullptr);
  if (Made)
    (*Made)->Shared->Token = randomWord();
  return Made;
}

Result<SharedEvent::Ref> SharedEvent::open(const cudaIpcEventHandle_t &Handle) {
  auto Given = std::bit_cast<Name>(Handle);
  HEDDLE_REQUIRE(Given.Token);
  Ref Opened = HEDDLE_TRY(attach(Given.Id));
  HEDDLE_REQUIRE(Opened->Shared->Token == Given.Token);
  return Opened;
}

cudaIpcEventHandle_t SharedEvent::handle() const {
  return std::bit_cast<cudaIpcEventHandle_t>(Name{Id, Shared->Token});
}

void SharedEvent::waitFor(uint64_t Record) const {
  while (!isReached(Record) && !isShuttingDown())
    usleep(50);
}
