#include "stability/pull.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "evaluate/overlap.hpp"
#include "model/linear_model.hpp"

namespace foldrank {
namespace {

/// A sample that takes part.
struct Sample {
  std::size_t place;  ///< Among the model's columns.
  double share;       ///< Its influence on the estimate, for each unit of the estimate's unscaled variance.
  double freedom;     ///< How much of a degree of freedom its residual holds.
};

std::vector<std::vector<Sample>> samples_of(const std::vector<ColumnList>& units, const LinearModel& linear,
                                            const Contrast& contrast) {
  const std::vector<std::size_t>& columns = linear.columns();
  const std::vector<double> influences = linear.influences(contrast);
  const double se = linear.unscaled_se(contrast);
  std::vector<std::vector<Sample>> samples(units.size());
  for (std::size_t k = 0; k < units.size(); ++k) {
    for (const std::uint32_t column : units[k]) {
      const auto found = std::ranges::lower_bound(columns, column);
      if (found == columns.end() || *found != column) continue;
      const auto place = static_cast<std::size_t>(found - columns.begin());
      samples[k].push_back({place, influences[place] / (se * se), 1 - linear.leverage(place)});
    }
  }
  return samples;
}

double size_of_t_without(std::span<const Sample> unit, const Effect& effect, std::size_t feature,
                         std::span<const double> residuals) {
  const double se = effect.unscaled_se[feature];
  double estimate = effect.estimate[feature];
  double variance = effect.variance[feature];
  for (const auto& [place, share, freedom] : unit) {
    const double residual = residuals[place];
    if (is_missing(residual)) continue;
    estimate -= share * se * se * residual;
    variance += (freedom * effect.variance[feature] - residual * residual) / effect.df[feature];
  }
  return std::abs(estimate) / (se * std::sqrt(variance));
}

}  // namespace

std::vector<double> unit_pulls(const Model& model, const std::vector<ColumnList>& units,
                               std::span<const double> rank, std::size_t top) {
  const std::vector<std::uint32_t> features = top_features(rank, 2 * top);
  std::vector<double> residuals(model.columns().size());
  std::vector<double> pulls(units.size());
  for (const Contrast& contrast : model.question().contrasts) {
    const Effect effect = model.fit().effect({{contrast}}, Scale::prepared);
    const auto samples = samples_of(units, model.fit().linear_model(), contrast);
    std::vector<double> sums(units.size());
    double count = 0;
    for (const std::uint32_t feature : features) {
      const double whole = size_of_t_without({}, effect, feature, {});
      if (!std::isfinite(whole)) continue;
      model.residuals(feature, residuals);
      ++count;
      for (std::size_t k = 0; k < units.size(); ++k) {
        const double move = size_of_t_without(samples[k], effect, feature, residuals) - whole;
        if (!std::isfinite(move)) continue;
        sums[k] += move;
        pulls[k] += move * move;
      }
    }
    // What moves all alike changes no rank.
    for (std::size_t k = 0; k < units.size() && count > 0; ++k) pulls[k] -= sums[k] * sums[k] / count;
  }
  return pulls;
}

}  // namespace foldrank
