#include "base/matrix.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

#include <algorithm>
#include <cstdint>

#include "bindings/expose.hpp"

namespace foldrank::bindings {
namespace {

struct MemoryUse {
  std::size_t reserved;  ///< Bytes of WASM memory, which never shrinks.
  std::size_t in_use;
};

MemoryUse memory_use() { return {emscripten_get_heap_size(), static_cast<std::size_t>(mallinfo().uordblks)}; }

/// Each growth of the memory stops for a garbage collection, so one large growth is quicker than many. What
/// is never written takes no real memory. Past an everyday size those collections are wanted, since they free
/// the pieces of the file that have been read.
void make_room(double cells) {
  constexpr double kMostBytes = 160e6;
  constexpr double kWorkingSpace = 1.4;
  const auto bytes = static_cast<std::size_t>(std::min(kMostBytes, kWorkingSpace * sizeof(double) * cells));
  const std::size_t used = memory_use().in_use;
  if (used < SIZE_MAX - bytes && used + bytes > emscripten_get_heap_size())
    emscripten_resize_heap(used + bytes);
}

/// Rows [first, first + count), row after row, cut at the end of the matrix.
std::vector<double> row_range(const Matrix& matrix, std::size_t first, std::size_t count) {
  std::vector<double> cells;
  for (std::size_t i = first; i < matrix.rows() && i - first < count; ++i) {
    cells.insert(cells.end(), matrix.row(i).begin(), matrix.row(i).end());
  }
  return cells;
}

}  // namespace

EMSCRIPTEN_BINDINGS(matrix) {
  expose_handle<Matrix>();
  expose<+[](std::size_t rows, std::size_t columns) { return Matrix(rows, columns); }>("newMatrix");
  expose<&Matrix::from_rows>("matrixFromRows");
  expose<&Matrix::clone>("cloneMatrix");
  expose<&Matrix::rows>("matrixRowCount");
  expose<&Matrix::columns>("matrixColumnCount");
  expose<&row_range>("matrixRows");
  expose<&Matrix::column>("matrixColumn");
  expose<&Matrix::set_column>("setMatrixColumn");
  expose<&Matrix::keep_rows>("keepRows");
  expose<&Matrix::keep_columns>("keepColumns");
  expose<+[] { return kMaxCells; }>("mostCells");
  expose<&require_within_limit>("requireWithinLimit");
  expose<&make_room>("makeRoom");
  expose<&memory_use>("memoryUse");
}

}  // namespace foldrank::bindings
