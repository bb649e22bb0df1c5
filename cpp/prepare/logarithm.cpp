#include "prepare/logarithm.hpp"

#include <algorithm>
#include <cmath>

namespace foldrank {

std::size_t floor_and_log2(Matrix& values, Slice rows, double floor) {
  std::size_t raised = 0;
  for (std::size_t i = rows.first; i < end_of(rows, values.rows()); ++i) {
    for (double& value : values.row(i)) {
      raised += value < floor ? 1 : 0;
      // With the value first, std::max keeps a missing one missing.
      value = std::log2(std::max(value, floor));
    }
  }
  return raised;
}

void multiply_rows(Matrix& values, Slice rows, double factor) {
  for (std::size_t i = rows.first; i < end_of(rows, values.rows()); ++i) {
    for (double& value : values.row(i)) value *= factor;
  }
}

}  // namespace foldrank
