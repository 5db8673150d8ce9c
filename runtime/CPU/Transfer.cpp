//===- Transfer.cpp - Copies and fills ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CPU/Transfer.h"
#include "Backend/Boxes.h"

#include <algorithm>
#include <cstring>

using namespace heddle::backend;
using namespace heddle::backend::cpu;

namespace {

/// Shares out a box by its bytes, calling Action(X, Y, Z, Bytes) for each piece
/// of a row. One core cannot use all of the memory's bandwidth.
template <typename RowAction> class Transfer final : public Command {
public:
  Transfer(Extent Size, RowAction Action)
      : Size(Size), TotalBytes(Size.Width * Size.Height * Size.Depth),
        Action(Action) {
    Parts = std::max<size_t>((TotalBytes + PartBytes - 1) / PartBytes, 1);
  }

  bool run(Engine &E, unsigned) override {
    for (size_t At; (At = Next.fetch_add(
                         PartBytes, std::memory_order_relaxed)) < TotalBytes;) {
      size_t End = std::min(At + PartBytes, TotalBytes);
      for (size_t Row = At / Size.Width, X = At % Size.Width; At != End;
           ++Row, X = 0) {
        size_t Bytes = std::min(Size.Width - X, End - At);
        Action(X, Row % Size.Height, Row / Size.Height, Bytes);
        At += Bytes;
      }
      if (End != TotalBytes && E.isOutranked(*this))
        return false;
    }
    return true;
  }

private:
  static constexpr size_t PartBytes = 2 << 20;

  const Extent Size;
  const size_t TotalBytes;
  const RowAction Action;
  std::atomic<size_t> Next = 0;
};

} // namespace

template <typename RowAction>
static std::unique_ptr<Command> makeTransfer(Extent Size, RowAction Action) {
  return std::make_unique<Transfer<RowAction>>(Size, Action);
}

std::unique_ptr<Command> cpu::makeCopy(const Copy &Box) {
  Copy C = flatten(Box);
  return makeTransfer(C.Size, [C](size_t X, size_t Y, size_t Z, size_t Bytes) {
    memmove(rowAt(C.To, C.ToPitch, Y, Z) + X,
            rowAt(C.From, C.FromPitch, Y, Z) + X, Bytes);
  });
}

std::unique_ptr<Command> cpu::makeFill(const Fill &Box) {
  Fill F = flatten(Box);
  return makeTransfer(F.Size, [F](size_t X, size_t Y, size_t Z, size_t Bytes) {
    char *To = rowAt(F.To, F.ToPitch, Y, Z) + X;
    if (F.ValueBytes == 1)
      memset(To, F.Value, Bytes);
    else if (F.ValueBytes == 2)
      std::fill_n(reinterpret_cast<uint16_t *>(To), Bytes / 2, F.Value);
    else
      std::fill_n(reinterpret_cast<uint32_t *>(To), Bytes / 4, F.Value);
  });
}
