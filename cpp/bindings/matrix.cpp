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
/// is never written takes no real memory, and a refusal does no harm.
void make_room(double cells) {
  const double wanted =
      static_cast<double>(memory_use().in_use) + sizeof(double) * std::min<double>(cells, kMaxCells);
  if (wanted > static_cast<double>(emscripten_get_heap_size()) && wanted < SIZE_MAX)
    emscripten_resize_heap(static_cast<std::size_t>(wanted));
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
