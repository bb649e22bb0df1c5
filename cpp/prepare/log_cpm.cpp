#include "prepare/log_cpm.hpp"

#include <cmath>
#include <stdexcept>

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

double LogCpm::count_of(double value, std::size_t column) const {
  const double with_prior = std::exp2(value) / scale_[column];
  const double count = with_prior - prior_[column];
  const double typed = std::abs(std::rint(count * kMillion)) / kMillion;
  return std::abs(typed - count) <= kRoundTrip * with_prior ? typed : count;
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
    for (std::size_t j = 0; j < values.columns(); ++j) counts.push_back(scale.count_of(values.row(i)[j], j));
  }
  return counts;
}

}  // namespace foldrank
