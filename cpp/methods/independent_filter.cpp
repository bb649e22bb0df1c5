#include "methods/independent_filter.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "methods/method.hpp"
#include "numeric/lowess.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kRate = 0.1;
constexpr std::size_t kCandidates = 50;
/// With no more discoveries than this, choosing among the cut-offs would be chasing noise.
constexpr double kTooFew = 10;

double discoveries(std::span<const double> p, std::span<const std::uint32_t> order,
                   std::span<const double> means, double least) {
  const auto tested =
      static_cast<double>(std::ranges::count_if(order, [&](std::uint32_t i) { return means[i] >= least; }));
  double rank = 0;
  double found = 0;
  for (const std::uint32_t i : order) {
    if (p[i] >= kRate) break;
    if (means[i] >= least && tested / ++rank * p[i] < kRate) found = rank;
  }
  return found;
}

}  // namespace

std::vector<double> filtered_discovery_rates(std::span<const double> p, std::span<const double> means) {
  std::vector<double> sorted(means.begin(), means.end());
  std::ranges::sort(sorted);
  const double empty =
      static_cast<double>(std::ranges::count(sorted, 0)) / static_cast<double>(sorted.size());
  const auto shares = tabulate(kCandidates, [&](std::size_t k) {
    return std::lerp(empty, empty < 0.95 ? 0.95 : 1, share_done(k, kCandidates - 1));
  });
  const auto order = ascending_order(p);
  const auto found = tabulate(kCandidates, [&](std::size_t k) {
    return discoveries(p, order, means, sorted_quantile(sorted, shares[k]));
  });

  std::size_t chosen = 0;
  if (std::ranges::max(found) > kTooFew) {
    const Polyline smooth = lowess(shares, found, 0.2, 3);
    std::vector<double> squares;
    for (std::size_t k = 0; k < kCandidates; ++k) {
      if (found[k] > 0) squares.push_back(std::pow(found[k] - smooth.at(shares[k]), 2));
    }
    const double enough = std::ranges::max(smooth.y) - std::sqrt(mean(squares));
    chosen = (std::ranges::find_if(found, [&](double count) { return count > enough; }) - found.begin()) %
             kCandidates;
  }
  const double least = sorted_quantile(sorted, shares[chosen]);
  return false_discovery_rates(
      tabulate(p.size(), [&](std::size_t i) { return means[i] >= least ? p[i] : kMissing; }));
}

}  // namespace foldrank
