#include "model/group_weights.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "model/group_effect.hpp"
#include "model/linear_model.hpp"
#include "model/observations.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostFeatures = 1000;
constexpr std::size_t kFewestFeatures = 30;
constexpr int kMostRounds = 30;
constexpr double kSettled = 1e-3;
/// Below this ratio of variances, pooling them costs next to nothing.
constexpr double kPlainRatio = 1.5;
/// A group of duplicates has no noise at all.
constexpr double kMostWeight = 100;

struct Feature {
  std::vector<double> values;
  std::vector<double> weights;
};

/// Complete features that vary, spread evenly over the intensities, so that the order of the rows has no say.
std::vector<Feature> sample_features(const LinearFit& fit) {
  const GroupMeans& moments = fit.moments();
  const auto samples = static_cast<double>(fit.linear_model().columns().size());
  const auto levels = tabulate(fit.matrix().rows(), [&](std::size_t i) {
    double total = 0;
    for (const GroupColumns& group : moments.groups) total += group.count[i] > 0 ? group.mean[i] : 0;
    return moments.pooled.count[i] == samples && moments.pooled.variance[i] > 0 ? total : kMissing;
  });
  const auto order = ascending_order(levels);
  std::vector<Feature> features(std::min(order.size(), kMostFeatures));
  for (std::size_t k = 0; k < features.size(); ++k) {
    const auto [values, weights] =
        fit.observations(Scale::reported).load(order[k * (order.size() - 1) / features.size()]);
    features[k] = {{values.begin(), values.end()}, {weights.begin(), weights.end()}};
  }
  return features;
}

struct Scatter {
  double df = 0;
  double observed = 0;
};

/// Each group's squared residuals, in units of each feature's variance, and what they would be under the
/// right weights. A feature cannot add more than its degrees of freedom, so a few wild ones do not decide.
std::vector<Scatter> scatter_under(const Design& design, const std::vector<Feature>& features) {
  LinearModel model(terms_of(design));
  std::vector<Scatter> groups(design.group.levels.size());
  const auto group_of = [&](std::size_t sample) -> Scatter& {
    return groups[design.group.codes[model.columns()[sample]]];
  };
  std::vector<double> residuals;
  for (const auto& [values, weights] : features) {
    residuals = values;
    const double variance = model.fit({residuals, weights}).variance;
    for (std::size_t i = 0; i < residuals.size() && variance > 0; ++i)
      group_of(i).observed += residuals[i] * residuals[i] / variance / static_cast<double>(features.size());
  }
  for (std::size_t i = 0; i < model.columns().size(); ++i) group_of(i).df += 1 - model.leverage(i);
  return groups;
}

bool has_noise(const Scatter& group) { return group.df > 0.5; }

/// Whether pooling plainly understates the variance of the difference between the only two groups, as it does
/// when the smaller is the noisier. `quiet` is the larger's variance as a share of the smaller's.
bool is_understated(const std::vector<std::vector<std::size_t>>& groups, double quiet) {
  const auto [few, many] =
      std::minmax({static_cast<double>(groups.front().size()), static_cast<double>(groups.back().size())});
  const double pooled = (few - 1 + (many - 1) * quiet) / (few + many - 2);
  return 1 / few + quiet / many > kPlainRatio * pooled * (1 / few + 1 / many);
}

}  // namespace

std::optional<std::vector<double>> group_weights(const LinearFit& fit) {
  const auto members = columns_by_level(fit.design().group);
  const bool are_two = members.size() == 2;
  if (members.size() < 2 || (are_two && !is_understated(members, 0))) return std::nullopt;
  const std::vector<Feature> features = sample_features(fit);
  if (features.size() < kFewestFeatures) return std::nullopt;
  Design design = fit.design();
  const std::vector<Scatter> unweighted = scatter_under(design, features);
  std::vector<std::size_t> levels;
  for (std::size_t level = 0; level < unweighted.size(); ++level) {
    if (has_noise(unweighted[level])) levels.push_back(level);
  }
  if (levels.size() < 2) return std::nullopt;

  std::vector<double> logs(unweighted.size());
  std::vector<Scatter> groups = unweighted;
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<double> before = logs;
    for (const std::size_t level : levels) {
      const double wanted = logs[level] + std::log(groups[level].df / groups[level].observed);
      logs[level] = is_missing(wanted) ? logs[level]
                                       : std::clamp(wanted, -std::log(kMostWeight), std::log(kMostWeight));
    }
    const double centre = sum(logs) / static_cast<double>(levels.size());
    for (const std::size_t level : levels) logs[level] -= centre;
    if (std::ranges::all_of(
            levels, [&](std::size_t level) { return std::abs(logs[level] - before[level]) < kSettled; }))
      break;
    design.weights = tabulate(design.group.codes.size(), [&](std::size_t j) {
      return design.group.codes[j] < 0 ? 1 : std::exp(logs[design.group.codes[j]]);
    });
    groups = scatter_under(design, features);
  }

  // The quietest and the noisiest group must also lie several standard errors apart.
  const auto [noisy, quiet] = std::ranges::minmax(levels, {}, [&](std::size_t level) { return logs[level]; });
  const double se =
      std::sqrt((2 / unweighted[noisy].df + 2 / unweighted[quiet].df) / static_cast<double>(features.size()));
  if (logs[quiet] - logs[noisy] < std::max(std::log(kPlainRatio), 6 * se)) return std::nullopt;
  if (are_two && (members[noisy].size() > members[quiet].size() ||
                  !is_understated(members, std::exp(logs[noisy] - logs[quiet]))))
    return std::nullopt;
  return tabulate(logs.size(), [&](std::size_t level) { return std::exp(logs[level]); });
}

}  // namespace foldrank
