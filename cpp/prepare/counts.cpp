#include "prepare/counts.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kMillion = 1e6;
constexpr double kLeastCount = 10;
constexpr double kLeastTotal = 15;
constexpr double kLargeGroup = 10;
constexpr double kShareBeyondLarge = 0.7;
/// Times the least count that the filter asks for.
constexpr double kAbundant = 20;

std::size_t samples_needed(double smallest_group) {
  const double needed = smallest_group > kLargeGroup
                            ? kLargeGroup + (smallest_group - kLargeGroup) * kShareBeyondLarge
                            : smallest_group;
  // A whole number may come out of the product a last bit too high.
  return static_cast<std::size_t>(std::ceil(needed - 1e-14));
}

}  // namespace

std::vector<double> library_sizes(const Matrix& counts) {
  std::vector<double> sizes(counts.columns());
  bool negative = false;
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    const auto row = counts.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) {
      sizes[j] += is_missing(row[j]) ? 0 : row[j];
      negative |= row[j] < 0;
    }
  }
  if (negative) {
    throw ProblemError({.cause = "Some values are negative, so they cannot be counts.",
                        .remedy = "Choose the scale that they are on: linear or log2."});
  }
  return sizes;
}

CountFilter filter_low_counts(const Matrix& counts, std::span<const double> sizes, double smallest_group) {
  if (sizes.size() != counts.columns())
    throw std::invalid_argument("The library sizes do not fit the counts");
  CountFilter filter{.kept = {},
                     .least_cpm = kLeastCount / median({sizes.begin(), sizes.end()}) * kMillion,
                     .least_samples = samples_needed(smallest_group),
                     .least_total = kLeastTotal,
                     .seen_in = {},
                     .striking = {}};
  std::vector<double> highest(counts.rows());
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    const auto row = counts.row(i);
    std::size_t samples = 0;
    double total = 0;
    for (std::size_t j = 0; j < row.size(); ++j) {
      // In edgeR's order of operations: a count of 10 in the median library lies exactly on the cut.
      samples += row[j] * (kMillion / sizes[j]) >= filter.least_cpm ? 1 : 0;
      total += is_missing(row[j]) ? 0 : row[j];
    }
    if (samples >= filter.least_samples && total >= kLeastTotal) {
      filter.kept.push_back(i);
    } else if (samples > 0) {
      for (std::size_t j = 0; j < row.size(); ++j)
        highest[i] = std::max(highest[i], row[j] * (kMillion / sizes[j]));
      if (highest[i] >= kAbundant * filter.least_cpm && total >= kAbundant * kLeastCount)
        filter.striking.push_back(i);
    }
    filter.seen_in.push_back(samples);
  }
  std::ranges::stable_sort(filter.striking, std::greater{}, [&](std::size_t i) { return highest[i]; });
  return filter;
}

}  // namespace foldrank
