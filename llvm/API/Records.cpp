//===- Records.cpp - Diagnostics on their way between processes -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record is a zero byte, and then its fields, each ended by another.
//
//===----------------------------------------------------------------------===//

#include "API/Records.h"

#include <algorithm>
#include <array>
#include <cstdlib>

using namespace heddle;
using namespace heddle::api;

using Fields = std::array<std::string, 7>;

Diagnostic api::makeError(const std::string &Message) {
  return {.Message = Message, .Text = "error: " + Message + '\n'};
}

bool api::areRecordsWanted() { return std::getenv(RecordsVariable); }

std::string api::encodeRecord(const Diagnostic &D) {
  std::string Record(1, '\0');
  for (std::string Field :
       Fields{std::to_string(D.Kind), D.Message, D.File, std::to_string(D.Line),
              std::to_string(D.Column), D.Function, D.Text}) {
    std::ranges::replace(Field, '\0', ' ');
    Record += Field + '\0';
  }
  return Record;
}

std::vector<Diagnostic> api::takeRecords(std::string &Stream) {
  std::string_view Rest = Stream;
  auto TakeField = [&](std::string &Field) {
    size_t End = Rest.find('\0');
    Field += Rest.substr(0, End);
    Rest.remove_prefix(End == Rest.npos ? Rest.size() : End + 1);
    return End != Rest.npos;
  };
  auto Number = [](const std::string &Field) -> unsigned {
    return std::strtoul(Field.c_str(), nullptr, 10);
  };

  std::vector<Diagnostic> Records;
  std::string Between;
  for (Fields F; TakeField(Between) && std::ranges::all_of(F, TakeField);
       F = {})
    Records.push_back({Diagnostic::Severity(
                           std::min<unsigned>(Number(F[0]), Diagnostic::Error)),
                       F[1], F[2], Number(F[3]), Number(F[4]), F[5], F[6]});
  Stream = std::move(Between);
  return Records;
}
