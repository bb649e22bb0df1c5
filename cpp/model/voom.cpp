#include "model/voom.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

Terms independent_terms(Design design) {
  design.subject.reset();
  return terms_of(design);
}

}  // namespace

Voom::Voom(const Matrix& matrix, std::span<const double> library_sizes, Design design)
    : matrix_(&matrix), scale_(matrix, library_sizes), model_(independent_terms(std::move(design))) {
  for (const std::size_t column : model_.columns()) {
    log_millions_.push_back(std::log2((library_sizes[column] + 1) / 1e6));
  }
  const double usual_size = mean(log_millions_);
  std::vector<double> values(log_millions_.size());
  std::vector<double> log_counts;
  std::vector<double> root_sds;
  for (std::size_t feature = 0; feature < matrix.rows(); ++feature) {
    if (!load_log_cpm(feature, values)) continue;
    log_counts.push_back(mean(present_values(values)) + usual_size);
    root_sds.push_back(std::sqrt(std::sqrt(model_.fit({values}).variance)));
  }
  trend_ = lowess(log_counts, root_sds, 0.5, 3);
}

bool Voom::load_log_cpm(std::size_t feature, std::span<double> values) const {
  const auto row = matrix_->row(feature);
  bool counted = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t column = model_.columns()[i];
    const double count = scale_.count_of(row[column], column);
    counted |= count > 0;
    values[i] = std::log2(count + 0.5) - log_millions_[i];
  }
  return counted;
}

void Voom::load(std::size_t feature, std::span<double> values, std::span<double> weights) {
  load_log_cpm(feature, values);
  const std::span<double> residuals = weights;
  std::ranges::copy(values, residuals.begin());
  model_.fit({residuals});
  model_.unwhiten(residuals);
  bool usable = true;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double root_sd = trend_.at(values[i] - residuals[i] + log_millions_[i]);
    weights[i] = 1 / (root_sd * root_sd * root_sd * root_sd);
    usable &= std::isfinite(weights[i]) || is_missing(values[i]);
  }
  // Without replicates there is no trend, and without any scatter it lies at 0.
  if (!usable) std::ranges::fill(weights, 1);
}

}  // namespace foldrank
