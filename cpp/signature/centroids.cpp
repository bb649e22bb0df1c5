#include "signature/centroids.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// The least share of a feature's variance that is taken to lie within the groups, lest it divide by 0.
constexpr double kLeastWithin = 1e-9;

}  // namespace

Centroids::Centroids(const Training& training, bool offset)
    : training_(&training),
      in_a_(std::ranges::count(training.outcome().event, 0)),
      in_b_(training.samples() - in_a_) {
  const double all = in_a_ + in_b_;
  const double unit_error = std::sqrt(1 / in_a_ + 1 / in_b_);
  // The square of this is the standardised feature's sum of squares between the groups.
  const auto between = [&](std::size_t row) { return training.products()[row] * unit_error; };
  spreads_ = tabulate(training.features(), [&](std::size_t row) {
    const double within = std::max(all - between(row) * between(row), kLeastWithin * all);
    return training.scales()[row] * std::sqrt(within / std::max(all - 2, 1.0));
  });
  const double added = offset ? median(spreads_) : 0;
  for (double& spread : spreads_) spread += added;
  distances_ = tabulate(training.features(), [&](std::size_t row) {
    return spreads_[row] > 0 ? between(row) * training.scales()[row] / spreads_[row] : 0;
  });
}

LinearScore Centroids::fit(std::span<const std::uint32_t> rows, double threshold) const {
  double intercept = std::log(in_b_ / in_a_);
  std::vector<double> coefficients;
  for (const std::uint32_t row : rows) {
    const double shrunk =
        std::copysign(std::max(std::abs(distances_[row]) - threshold, 0.0), distances_[row]);
    intercept -= shrunk * shrunk * (1 / in_b_ - 1 / in_a_) / 2;
    coefficients.push_back(shrunk * std::sqrt(1 / in_a_ + 1 / in_b_) * training_->scales()[row] /
                           spreads_[row]);
  }
  return training_->score_of(rows, coefficients, intercept);
}

}  // namespace foldrank
