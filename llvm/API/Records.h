//===- Records.h - Diagnostics on their way between processes -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tool that the embedding library has started writes its diagnostics to
// standard error as records, which keep their fields apart.
//
//===----------------------------------------------------------------------===//

#ifndef HEDDLE_API_RECORDS_H
#define HEDDLE_API_RECORDS_H

#include "API/Compiler.h"

namespace heddle::api {

/// An error that has no place in a source.
Diagnostic makeError(const std::string &Message);

/// The variable that asks a tool for records.
inline constexpr char RecordsVariable[] = "HEDDLE_DIAGNOSTIC_RECORDS";
bool areRecordsWanted();

std::string encodeRecord(const Diagnostic &D);

/// Removes the records from \p Stream, and leaves whatever lay between them.
std::vector<Diagnostic> takeRecords(std::string &Stream);

} // namespace heddle::api

#endif // HEDDLE_API_RECORDS_H
