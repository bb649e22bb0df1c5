#include "quality/drivers.hpp"

#include <algorithm>
#include <map>

#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

double adjusted_share(const std::vector<double>& scores, const std::vector<double>& values, bool are_levels) {
  std::vector<double> x;
  std::vector<double> y;
  std::map<double, std::vector<double>> levels;
  for (std::size_t j = 0; j < scores.size(); ++j) {
    if (is_missing(values.at(j))) continue;
    x.push_back(values[j]);
    y.push_back(scores[j]);
    if (are_levels) levels[values[j]].push_back(scores[j]);
  }
  const auto count = static_cast<double>(y.size());
  const double df = count - (are_levels ? static_cast<double>(levels.size()) : 2);
  if (is_level(x) || df < 1) return kMissing;
  const double centre_x = mean(x);
  const double centre_y = mean(y);
  double explained = 0;
  if (are_levels) {
    for (const auto& [level, own] : levels)
      explained += static_cast<double>(own.size()) * (mean(own) - centre_y) * (mean(own) - centre_y);
  } else {
    double products = 0;
    for (std::size_t j = 0; j < y.size(); ++j) products += (x[j] - centre_x) * (y[j] - centre_y);
    explained = products * products / (variance(x) * (count - 1));
  }
  return std::max(1 - (count - 1 - explained / variance(y)) / df, 0.0);
}

}  // namespace

VarianceShares variance_shares(const std::vector<PrincipalComponent>& components,
                               const std::vector<double>& values, bool are_levels) {
  VarianceShares shares{{}, components.empty() ? kMissing : 0};
  for (const PrincipalComponent& component : components) {
    shares.of_components.push_back(adjusted_share(component.scores, values, are_levels));
    shares.of_all += shares.of_components.back() * component.variance_share;
  }
  return shares;
}

}  // namespace foldrank
