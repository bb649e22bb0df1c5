#include "prepare/log_cpm.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/hot.hpp"
#include "numeric/exponential.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kMillion = 1e6;
constexpr double kPriorCount = 2;
/// The most that a logarithm and its inverse can change a number, as a fraction of it.
constexpr double kRoundTrip = 1e-14;

}  // namespace

LogCpm::LogCpm(const Matrix& matrix, std::span<const double> library_sizes)
    : LogCpm(matrix, library_sizes, mean(library_sizes)) {}

LogCpm::LogCpm(const Matrix& matrix, std::span<const double> library_sizes, double mean_size) {
  if (library_sizes.size() != matrix.columns()) throw std::invalid_argument("The library sizes do not fit");
  for (const double size : library_sizes) {
    prior_.push_back(kPriorCount * size / mean_size);
    scale_.push_back(kMillion / (size + 2 * prior_.back()));
  }
  // A zero count has one value whatever its library. Rounding must not give a row of zeros a variance.
  at_zero_ = std::log2(kMillion * kPriorCount / (mean_size + 2 * kPriorCount));
}

double LogCpm::of(double count, std::size_t column) const {
  return count == 0 ? at_zero_ : std::log2((count + prior_[column]) * scale_[column]);
}

FOLDRANK_HOT void LogCpm::counts_of(std::span<const double> row, std::span<double> counts) const {
  std::ranges::copy(row, counts.begin());
  raise_two_to(counts);
  const std::span<const double> scale = scale_;
  const std::span<const double> prior = prior_;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    const double with_prior = counts[j] / scale[j];
    const double count = with_prior - prior[j];
    const double typed = std::abs(std::rint(count * kMillion)) / kMillion;
    counts[j] = std::abs(typed - count) <= kRoundTrip * with_prior ? typed : count;
  }
}

void LogCpm::convert(Matrix& counts, Slice rows) const {
  for (std::size_t i = rows.first; i < end_of(rows, counts.rows()); ++i) {
    const auto row = counts.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = of(row[j], j);
  }
}

void log_cpm(Matrix& counts, Slice rows, std::span<const double> library_sizes) {
  LogCpm(counts, library_sizes).convert(counts, rows);
}

std::vector<double> count_rows(const Matrix& values, Slice rows, std::span<const double> library_sizes) {
  const LogCpm scale(values, library_sizes);
  std::vector<double> counts;
  for (std::size_t i = rows.first; i < end_of(rows, values.rows()); ++i) {
    counts.resize(counts.size() + values.columns());
    scale.counts_of(values.row(i), std::span(counts).last(values.columns()));
  }
  return counts;
}

}  // namespace foldrank
