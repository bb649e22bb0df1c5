#include "methods/dfc_null.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFeaturesPerSlice = 400;
constexpr std::size_t kMostSlices = 50;
/// The share of a slice, by smallest |d|, that stands for "d = 0" in equation 9.
constexpr double kNearZero = 0.25;

using Slice = std::vector<DfcPoint>;

/// Equal shares of the usable features, in order of μ. Features with the same μ stay together.
std::vector<Slice> slice_by_expression(std::span<const DfcPoint> points) {
  std::vector<double> mu;
  for (const DfcPoint& point : points) mu.push_back(std::isfinite(point.log_variance) ? point.mu : kMissing);
  mu = settle_ties(std::move(mu));
  const auto order = ascending_order(mu);
  if (order.empty()) return {};
  std::vector<Slice> slices(std::clamp<std::size_t>(order.size() / kFeaturesPerSlice, 1, kMostSlices));
  for_each_tie(mu, order, [&](std::uint64_t begin, std::size_t end) {
    Slice& slice = slices[begin * slices.size() / order.size()];
    for (std::size_t i = begin; i < end; ++i) slice.push_back(points[order[i]]);
  });
  std::erase_if(slices, [](const Slice& slice) { return slice.empty(); });
  return slices;
}

double centre(const Slice& slice) {
  return (slice[(slice.size() - 1) / 2].mu + slice[slice.size() / 2].mu) / 2;
}

double log_variance_at_no_difference(const Slice& slice) {
  std::vector<double> sizes;
  for (const DfcPoint& point : slice) sizes.push_back(std::abs(point.difference));
  sizes = settle_ties(std::move(sizes));
  const double limit = quantile(sizes, kNearZero);
  std::vector<double> logs;
  for (std::size_t i = 0; i < slice.size(); ++i) {
    const double log_variance = slice[i].log_residual_variance;
    if (sizes[i] <= limit && std::isfinite(log_variance)) logs.push_back(log_variance);
  }
  return mean(logs);
}

/// The maximum-likelihood fit of Normal(0, σ₀²) to the differences of the null features.
double null_spread(const Slice& slice, const DfcNull& null) {
  std::vector<double> squares;
  for (const DfcPoint& point : slice) {
    if (null.contains(point)) squares.push_back(point.difference * point.difference);
  }
  return std::sqrt(mean(squares));
}

}  // namespace

void DfcCurve::add(double mu, double value) {
  if (is_missing(value)) return;
  mu_.push_back(mu);
  value_.push_back(value);
}

double DfcCurve::operator()(double mu) const {
  if (mu_.empty() || is_missing(mu)) return kMissing;
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(mu_, mu) - mu_.begin());
  if (next == 0) return value_.front();
  if (next == mu_.size()) return value_.back();
  return std::lerp(value_[next - 1], value_[next], (mu - mu_[next - 1]) / (mu_[next] - mu_[next - 1]));
}

bool DfcNull::contains(const DfcPoint& point) const {
  return point.log_variance < log_variance_threshold(point.mu);
}

DfcNull fit_dfc_null(std::span<const DfcPoint> points) {
  const auto slices = slice_by_expression(points);
  DfcNull null;
  null.slices = slices.size();
  for (const Slice& slice : slices) {
    null.log_variance_threshold.add(centre(slice), log_variance_at_no_difference(slice));
  }
  for (const Slice& slice : slices) null.spread.add(centre(slice), null_spread(slice, null));
  return null;
}

}  // namespace foldrank
