#include "signature/training.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/dot.hpp"

namespace foldrank {

Training::Training(const Matrix& matrix, const Outcome& outcome, std::span<const std::uint32_t> columns)
    : matrix_(&matrix),
      columns_(columns.begin(), columns.end()),
      outcome_(subset(outcome, columns)),
      residuals_(null_residuals(outcome_)),
      centres_(matrix.rows()),
      scales_(matrix.rows()),
      products_(matrix.rows()) {
  // Whole rows are quicker to run through than picked columns, so the others are masked.
  const std::vector<double> taken = by_column(std::vector(samples(), 1.0));
  const std::vector<double> residuals = by_column(residuals_);
  for (std::size_t row = 0; row < matrix.rows(); ++row) summarise(row, taken, residuals);
}

FOLDRANK_HOT void Training::summarise(std::size_t row, std::span<const double> taken,
                                      std::span<const double> residuals) {
  const auto values = matrix_->row(row);
  const auto first = std::ranges::find_if(columns_, [&](std::uint32_t i) { return !is_missing(values[i]); });
  if (first == columns_.end()) return;
  // Sums about one of the values keep their digits, and are exactly 0 for a constant feature.
  const double origin = values[*first];
  Lanes sums{};
  Lanes squares{};
  Lanes products{};
  const auto add = [&](Lanes value, Lanes residual) {
    sums += value;
    squares += value * value;
    products += value * residual;
  };
  std::size_t i = 0;
  for (; i + 2 <= values.size(); i += 2)
    add((load_lanes(&values[i]) - origin) * load_lanes(&taken[i]), load_lanes(&residuals[i]));
  if (i < values.size()) add(Lanes{(values[i] - origin) * taken[i]}, Lanes{residuals[i]});

  double present = samples();
  double residual_present = 0;
  if (is_missing(total(sums))) {
    sums = squares = products = Lanes{};
    for (const std::uint32_t column : columns_) {
      if (is_missing(values[column])) {
        --present;
        residual_present -= residuals[column];
      } else {
        add(Lanes{values[column] - origin}, Lanes{residuals[column]});
      }
    }
  }
  const double offset = total(sums) / present;
  const double scale = std::sqrt((total(squares) - offset * total(sums)) / samples());
  if (!(scale > 0) || std::isinf(scale) || 3 * present < 2 * samples()) return;
  centres_[row] = origin + offset;
  scales_[row] = scale;
  products_[row] = (total(products) - offset * residual_present) / scale;
}

std::vector<double> Training::by_column(std::span<const double> values) const {
  std::vector<double> spread(matrix_->columns());
  for (std::size_t i = 0; i < samples(); ++i) spread[columns_[i]] = values[i];
  return spread;
}

double Training::product(std::size_t row, std::span<const double> by_column) const {
  const auto values = matrix_->row(row);
  double result = dot(values, by_column);
  if (is_missing(result)) {
    result = 0;
    for (const std::uint32_t i : columns_) {
      if (!is_missing(values[i])) result += (values[i] - centres_[row]) * by_column[i];
    }
  }
  return result / scales_[row];
}

void Training::append_standardised(std::size_t row, std::vector<double>& columns) const {
  const auto values = matrix_->row(row);
  const double centre = centres_[row];
  const double factor = 1 / scales_[row];
  columns.resize(columns.size() + samples());
  const auto added = std::span(columns).last(samples());
  for (std::size_t i = 0; i < added.size(); ++i) {
    const double value = values[columns_[i]];
    added[i] = is_missing(value) ? 0 : (value - centre) * factor;
  }
}

LinearScore Training::score_of(std::span<const std::uint32_t> rows, std::span<const double> coefficients,
                               double intercept) const {
  LinearScore score;
  score.intercept = intercept;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (coefficients[k] == 0) continue;
    score.rows.push_back(rows[k]);
    score.centres.push_back(centres_[rows[k]]);
    score.scales.push_back(scales_[rows[k]]);
    score.weights.push_back(coefficients[k]);
  }
  const std::vector<double> fitted = picked(score_columns(*matrix_, score), columns_);
  score.slope = std::sqrt(dot(fitted, fitted) / samples());
  for (double& weight : score.weights) weight = score.slope > 0 ? weight / score.slope : 0;
  return score;
}

std::vector<std::uint32_t> strongest(std::span<const double> strength, std::vector<std::uint32_t> among,
                                     std::size_t count) {
  std::erase_if(among, [&](std::uint32_t row) { return !(std::abs(strength[row]) > 0); });
  count = std::min(count, among.size());
  std::ranges::partial_sort(among, among.begin() + count, {},
                            [&](std::uint32_t row) { return std::pair(-std::abs(strength[row]), row); });
  among.resize(count);
  return among;
}

}  // namespace foldrank
