#include "counts/count_outliers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFewestToJudge = 3;
constexpr std::size_t kFewestToReplace = 7;
constexpr double kLeastDispersion = 0.04;

/// The factors make up for what trimming takes from a variance.
double trimmed_variance(std::vector<double> values) {
  const auto [trim, factor] = values.size() <= 3    ? std::pair(1.0 / 3, 2.04)
                              : values.size() <= 23 ? std::pair(0.25, 1.86)
                                                    : std::pair(0.125, 1.51);
  const double centre = trimmed_mean(values, trim);
  for (double& value : values) value = (value - centre) * (value - centre);
  return factor * trimmed_mean(std::move(values), trim);
}

}  // namespace

CountOutliers::CountOutliers(const Terms& terms, std::vector<double> size_factors)
    : size_factors_(std::move(size_factors)),
      cells_(size_factors_.size()),
      normalised_(cells_.size()),
      distances_(cells_.size()) {
  const NormalEquations equations(terms);
  const auto cell_of = equations.cells();
  for (std::size_t j = 0; j < cell_of.size(); ++j) cells_[cell_of[j]].push_back(j);
  is_two_groups_ = std::ranges::count_if(cells_, [](const auto& cell) { return !cell.empty(); }) == 2;
  std::erase_if(cells_, [](const auto& cell) { return cell.size() < kFewestToJudge; });
  parameters_ = static_cast<double>(equations.parameters());
  limit_ = f_upper_quantile(0.01, parameters_, static_cast<double>(cell_of.size()) - parameters_);
}

double CountOutliers::robust_dispersion() const {
  double variance = 0;
  for (const auto& cell : cells_) {
    variance = std::max(variance, trimmed_variance(tabulate(
                                      cell.size(), [&](std::size_t k) { return normalised_[cell[k]]; })));
  }
  const double level = mean(normalised_);
  return std::max((variance - level) / (level * level), kLeastDispersion);
}

void CountOutliers::judge(CountModel& model) {
  if (cells_.empty()) return;
  const auto counts = model.counts();
  const auto measure = [&](double dispersion) {
    for (std::size_t j = 0; j < counts.size(); ++j) {
      const double fitted = model.means()[j];
      const double leverage = model.leverage(j);
      const double pearson =
          (counts[j] - fitted) * (counts[j] - fitted) / (fitted + dispersion * fitted * fitted);
      distances_[j] = pearson / parameters_ * leverage / ((1 - leverage) * (1 - leverage));
    }
  };
  // Most features pass even under the least dispersion, which spares the sorting.
  measure(kLeastDispersion);
  if (std::ranges::none_of(distances_, [&](double distance) { return distance > limit_; })) return;
  for (std::size_t j = 0; j < counts.size(); ++j) normalised_[j] = counts[j] / size_factors_[j];
  measure(robust_dispersion());
}

bool CountOutliers::replace(std::vector<double>& counts) const {
  bool replaced = false;
  for (const auto& cell : cells_) {
    for (const std::size_t j : cell) {
      if (cell.size() < kFewestToReplace || !(distances_[j] > limit_)) continue;
      counts[j] = std::floor(trimmed_mean(normalised_, 0.2) * size_factors_[j]);
      replaced = true;
    }
  }
  return replaced;
}

bool CountOutliers::remains(std::span<const double> counts) const {
  const bool found = std::ranges::any_of(cells_, [&](const auto& cell) {
    return cell.size() < kFewestToReplace &&
           std::ranges::any_of(cell, [&](std::size_t j) { return distances_[j] > limit_; });
  });
  if (!found || !is_two_groups_) return found;
  // A count that three others exceed is no spike.
  const double worst = counts[std::ranges::max_element(distances_) - distances_.begin()];
  return std::ranges::count_if(counts, [&](double count) { return count > worst; }) < 3;
}

}  // namespace foldrank
