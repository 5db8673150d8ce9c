// Preloaded into a program, makes the system misbehave as FAULT says.

#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int isFault(const char *Name) { return !strcmp(getenv("FAULT"), Name); }

uid_t geteuid(void) { return syscall(SYS_geteuid) + isFault("other-user"); }

// A file on disk takes 100 bytes. Then the disk is full, or the process dies.
ssize_t pwrite(int File, const void *Bytes, size_t Count, off_t Offset) {
  struct stat Status;
  if (!fstat(File, &Status) && Status.st_nlink) {
    if (Offset == 0) {
      Count = Count < 100 ? Count : 100;
    } else if (isFault("full-disk")) {
      errno = ENOSPC;
      return -1;
    } else if (isFault("kill")) {
      raise(SIGKILL);
    }
  }
  return syscall(SYS_pwrite64, File, Bytes, Count, Offset);
}
