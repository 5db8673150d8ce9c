//===- Access.cpp - Why a user cannot reach AMD's kernel driver -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "AMD/Access.h"
#include "Backend/File.h"

#include <cerrno>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace heddle::backend;

static std::string groupOf(const std::string &Path) {
  struct stat Status;
  group Entry, *Found = nullptr;
  std::vector<char> Strings(64 * 1024);
  if (stat(Path.c_str(), &Status) == 0)
    getgrgid_r(Status.st_gid, &Entry, Strings.data(), Strings.size(), &Found);
  return Found ? Found->gr_name : "render";
}

static std::string checkFile(const std::string &Path) {
  if (faccessat(AT_FDCWD, Path.c_str(), R_OK | W_OK, AT_EACCESS) == 0)
    return {};
  if (errno == EACCES)
    return "this user may not open " + Path + "; run `sudo usermod -aG " +
           groupOf(Path) + " $USER` and log in again";
  return Path + " is not available; load the amdgpu driver, or start the "
                "container with --device=/dev/kfd --device=/dev/dri";
}

std::string hip::checkAccess(const std::string &Devices) {
  std::string Problem = checkFile(Devices + "/kfd");
  if (!Problem.empty())
    return Problem;
  // Each GPU has a file too, and one is enough.
  std::string Folder = Devices + "/dri/";
  Problem = checkFile(Folder + "renderD128");
  for (const std::string &Name : listFolder(Folder))
    if (!Problem.empty() && Name.starts_with("renderD"))
      Problem = checkFile(Folder + Name);
  return Problem;
}
