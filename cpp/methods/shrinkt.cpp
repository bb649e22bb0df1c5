#include "methods/shrinkt.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "methods/t_test.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// The estimated sampling variance of s², from the spread of the squared residuals. With two plain groups
/// df + 1 is n − 1, and this is the published estimate. `residuals` has an even length.
FOLDRANK_HOT double variance_of_variance(std::span<const double> residuals, double variance, double df,
                                         double forced_share) {
  const double squares = variance * df;
  const double least = forced_share * squares;
  Lanes count{};
  Lanes fourth_powers{};
  for (std::size_t j = 0; j < residuals.size(); j += 2) {
    const Lanes residual = load_lanes(&residuals[j]);
    const Lanes square = residual * residual;
    const LaneMask counts = square > Lanes{least, least};
    count += where(counts, Lanes{1, 1});
    fourth_powers += where(counts, square * square);
  }
  return std::max(0.0, total(count) * total(fourth_powers) - squares * squares) / ((df + 1) * df * df);
}

/// λ: the share of the variances' scatter about the target that is only sampling error.
double shrinkage_intensity(const Model& model, std::span<const double> variances, double target) {
  const Effect& effect = model.effect();
  const std::size_t columns = model.columns().size();
  const double forced_share = forced_residual_share(model.design());
  std::vector<double> residuals(columns + columns % 2, kMissing);
  Sum noise;
  Sum scatter;
  for (std::size_t i = 0; i < variances.size(); ++i) {
    if (is_missing(variances[i])) continue;
    scatter += (variances[i] - target) * (variances[i] - target);
    if (variances[i] == 0) continue;
    model.residuals(i, std::span(residuals).first(columns));
    noise += variance_of_variance(residuals, variances[i], effect.df[i], forced_share);
  }
  return scatter.value() == 0 ? 1 : std::min(1.0, noise.value() / scatter.value());
}

}  // namespace

bool has_residuals(const Effect& effect, std::size_t feature) {
  const double df = effect.df[feature];
  return !is_missing(effect.estimate[feature]) &&
         effect.variance[feature] * df / (df + 1) >= std::numeric_limits<double>::epsilon();
}

double forced_residual_share(const Design& design) { return is_unadjusted(design) ? -1 : 1e-18; }

Scores score_shrinkt(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  const std::size_t features = effect.estimate.size();
  const auto variances = tabulate(features, [&](std::size_t i) {
    if (is_missing(effect.estimate[i]) || is_missing(effect.variance[i])) return kMissing;
    return has_residuals(effect, i) ? effect.variance[i] : 0;
  });
  const double target = median(present_values(variances));
  const double lambda = shrinkage_intensity(scoring.model, variances, target);
  const auto shrunk =
      tabulate(features, [&](std::size_t i) { return lambda * target + (1 - lambda) * variances[i]; });
  const auto se = standard_errors(effect, shrunk);

  Scores scores;
  scores.score = tabulate(features, [&](std::size_t i) { return effect.estimate[i] / se[i]; });
  if (scoring.ranking_only) return scores;
  scores.details = {
      {"effect", effect.estimate}, {"se", se}, {"variance", variances}, {"shrunkVariance", shrunk}};
  scores.parameters = {{"lambda", lambda}, {"targetVariance", target}};
  return scores;
}

}  // namespace foldrank
