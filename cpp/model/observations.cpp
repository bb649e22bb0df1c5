#include "model/observations.hpp"

#include <algorithm>

namespace foldrank {

Observations::Observations(const Matrix& matrix, const Design& design, std::span<const double> library_sizes)
    : matrix_(&matrix), columns_(columns_with_level(design.group)), values_(columns_.size()) {
  if (library_sizes.empty()) return;
  voom_.emplace(matrix, library_sizes, design);
  weights_.resize(values_.size());
}

Row Observations::load(std::size_t feature) {
  const auto row = matrix_->row(feature);
  if (voom_) {
    voom_->load(feature, values_, weights_);
  } else if (row.size() == values_.size()) {
    std::ranges::copy(row, values_.begin());
  } else {
    std::ranges::transform(columns_, values_.begin(), [&](std::size_t column) { return row[column]; });
  }
  return {values_, weights_};
}

}  // namespace foldrank
