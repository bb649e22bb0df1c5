#include "methods/shrinkt.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "methods/t_test.hpp"
#include "model/residual_packs.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Adds each feature's estimated sampling variance of s², from the spread of its squared residuals. With two
/// plain groups df + 1 is n − 1, and this is the published estimate.
FOLDRANK_HOT void add_noise(Sum& noise, const LinearFit& fit, const Effect& effect,
                            std::span<const std::size_t> features, double forced_share) {
  const Pack squares =
      Pack::of_each(features, [&](std::size_t i) { return effect.variance[i] * effect.df[i]; });
  const std::span<const Pack> residuals = fit.residual_packs().of(features);
  Pack fourth_powers{};
  for (const Pack& residual : residuals) fourth_powers += (residual * residual) * (residual * residual);
  Pack counts = Pack::of_each(features, [&](std::size_t i) { return fit.moments().pooled.count[i]; });
  if (forced_share >= 0) {
    const Pack least = squares * forced_share;
    counts = {};
    for (const Pack& residual : residuals) {
      counts += Pack::made([&](std::size_t k) {
        return where(residual.lanes[k] * residual.lanes[k] > least.lanes[k], Lanes{1, 1});
      });
    }
  }
  for (std::size_t k = 0; k < features.size(); ++k) {
    const double df = effect.df[features[k]];
    noise += std::max(0.0, counts[k] * fourth_powers[k] - squares[k] * squares[k]) / ((df + 1) * df * df);
  }
}

struct Noise {
  std::vector<std::size_t> features;
  Sum total;
};

/// λ: the share of the variances' scatter about the target that is only sampling error.
double shrinkage_intensity(const Model& model, std::span<const double> variances, double target) {
  std::vector<std::size_t> varying;
  Sum scatter;
  for (std::size_t i = 0; i < variances.size(); ++i) {
    if (is_missing(variances[i])) continue;
    scatter += (variances[i] - target) * (variances[i] - target);
    if (variances[i] != 0) varying.push_back(i);
  }
  auto& [features, noise] = model.fit().kept<Noise>();
  if (features != varying) {
    const double forced_share = forced_residual_share(model.design());
    noise = {};
    for_each_pack(varying,
                  [&](auto some) { add_noise(noise, model.fit(), model.effect(), some, forced_share); });
    features = std::move(varying);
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
  scores.details = {{"variance", variances}, {"shrunkVariance", shrunk}};
  scores.parameters = {{"lambda", lambda}, {"targetVariance", target}};
  return scores;
}

}  // namespace foldrank
