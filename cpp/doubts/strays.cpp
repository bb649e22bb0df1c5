#include "doubts/strays.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// A correlation of 0 is then known to within 0.1.
constexpr double kFeaturesRead = 500;
/// In fewer, a few that truly differ could decide a correlation.
constexpr double kFewestFeatures = 50;
constexpr double kLeastUsual = 0.7;
/// A stray's correlation is at most this share of the usual one.
constexpr double kMostShare = 0.6;
/// The same where it is a whole group's, which may be another organ.
constexpr double kMostShareOfGroup = 0.3;
/// Values whose mean is within this many standard deviations of 0 are ratios.
constexpr double kMostOffCentre = 0.5;
/// From every sample that is no stray. Poor samples trail off from the good ones with no such gap.
constexpr double kLeastGap = 0.25;

/// Features are drawn by their means, so that the order of neither rows nor columns plays a part.
std::vector<std::size_t> drawn_features(const PooledMoments& pooled) {
  const double most = kFeaturesRead / static_cast<double>(pooled.mean.size()) * 0x1p32;
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < pooled.mean.size(); ++i) {
    const std::uint32_t hash = std::bit_cast<std::uint32_t>(static_cast<float>(pooled.mean[i])) * 2654435761U;
    if (hash <= most && pooled.variance[i] > 0) rows.push_back(i);
  }
  return rows;
}

/// Of pairs of values, over those that lack neither.
class Correlation {
 public:
  void add(double x, double y) {
    if (is_missing(x + y)) return;
    ++count_;
    x_ += x;
    y_ += y;
    xx_ += x * x;
    yy_ += y * y;
    xy_ += x * y;
  }

  double value() const {
    const double spreads = (xx_ - x_ * x_ / count_) * (yy_ - y_ * y_ / count_);
    return count_ >= kFewestFeatures && spreads > 0 ? (xy_ - x_ * y_ / count_) / std::sqrt(spreads)
                                                    : kMissing;
  }

 private:
  double count_ = 0, x_ = 0, y_ = 0, xx_ = 0, yy_ = 0, xy_ = 0;
};

}  // namespace

std::vector<Stray> find_strays(const Matrix& values, const Factor& group, const PooledMoments& pooled) {
  const std::vector<std::size_t> columns = columns_with_level(group);
  const std::vector<std::size_t> rows = drawn_features(pooled);
  const auto correlations_with = [&](auto reference) {
    std::vector<Correlation> sums(columns.size());
    for (const std::size_t i : rows) {
      const std::span<const double> row = values.row(i);
      const double other = reference(i);
      for (std::size_t j = 0; j < columns.size(); ++j) sums[j].add(row[columns[j]], other);
    }
    return tabulate(sums.size(), [&](std::size_t j) { return sums[j].value(); });
  };
  // Were a whole group shifted, every sample would follow the means halfway. One sample is on one side.
  const auto with_means = correlations_with([&](std::size_t i) { return pooled.mean[i]; });
  const auto typical = static_cast<std::size_t>(
      std::ranges::max_element(with_means, {}, [](double r) { return is_missing(r) ? -1 : r; }) -
      with_means.begin());
  const auto own = present_values(
      tabulate(rows.size(), [&](std::size_t i) { return values.row(rows[i])[columns[typical]]; }));
  if (own.size() < kFewestFeatures || std::abs(mean(own)) < kMostOffCentre * std::sqrt(variance(own)))
    return {};
  auto with_typical = correlations_with([&](std::size_t i) { return values.row(i)[columns[typical]]; });
  with_typical[typical] = kMissing;

  std::vector<double> sorted = present_values(with_typical);
  std::ranges::sort(sorted, std::greater{});
  const auto gap = std::ranges::adjacent_find(sorted, [](double a, double b) { return a - b >= kLeastGap; });
  if (gap == sorted.end()) return {};
  const std::vector<double> alike(sorted.begin(), gap + 1);
  const double usual = median(alike);
  if (usual < kLeastUsual || 3 * alike.size() < sorted.size()) return {};

  std::vector<bool> has_alike(group.levels.size());
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (j == typical || with_typical[j] >= *gap) has_alike[group.codes[columns[j]]] = true;
  }
  std::vector<Stray> strays;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    // A group that runs against the rest is another kind of cell, on a panel of markers.
    const double r = with_typical[j];
    const bool is_far =
        has_alike[group.codes[columns[j]]] ? r < usual * kMostShare : std::abs(r) < usual * kMostShareOfGroup;
    if (is_far && r < *gap) strays.push_back({columns[j], r, usual});
  }
  return strays;
}

}  // namespace foldrank
