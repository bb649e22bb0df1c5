#include "doubts/samples.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"
#include "model/group_effect.hpp"
#include "quality/adjustment.hpp"
#include "quality/subsets.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostCells = 500'000;
constexpr std::size_t kMostFeatures = 2000;
/// Fewer cannot tell one sample from another.
constexpr std::size_t kFewestFeatures = 20;
constexpr double kRounding = 1e-13;
/// Taking the shift of a smaller batch away would make its samples look like their groups' means.
constexpr std::size_t kSmallestBatch = 4;

/// Over all the samples that take part, from the moments that the fit needs anyway.
Matrix variable_features(const LinearFit& fit) {
  const GroupMeans& moments = fit.moments();
  const PooledMoments& all = moments.pooled;
  std::vector<double> variances(all.count.size());
  for (const GroupColumns& group : moments.groups) {
    for (std::size_t i = 0; i < variances.size(); ++i) {
      // A constant feature's groups agree exactly, though their pooled mean may be rounded.
      const double shift = group.mean[i] - all.mean[i];
      const bool differs = std::abs(shift) > kRounding * std::abs(all.mean[i]);
      variances[i] += group.squares[i] + (differs ? group.count[i] * shift * shift : 0);
    }
  }
  const std::size_t samples = columns_with_level(fit.design().group).size();
  for (std::size_t i = 0; i < variances.size(); ++i)
    variances[i] =
        all.count[i] >= 0.75 * static_cast<double>(samples) ? variances[i] / all.count[i] : kMissing;
  const std::size_t most = std::clamp(kMostCells / samples, 5 * kFewestFeatures, kMostFeatures);
  return copy_rows(fit.matrix(), most_variable(variances, most));
}

Factor without_small_levels(Factor factor) {
  for (const Columns& columns : columns_by_level(factor)) {
    if (columns.size() >= kSmallestBatch) continue;
    for (const std::size_t j : columns) factor.codes[j] = -1;
  }
  return factor;
}

/// Each sample's subject, pair or specimen, by the first column that it has.
Columns units_of(const Design& design) {
  Columns units(design.group.codes.size());
  for (std::size_t j = 0; j < units.size(); ++j) units[j] = j;
  if (!design.subject && !design.pair) return units;
  for (const Columns& columns : columns_by_level(design.subject ? *design.subject : *design.pair)) {
    for (const std::size_t j : columns) units[j] = columns.front();
  }
  return units;
}

}  // namespace

Steps<SampleDoubts> doubt_samples(LinearFit fit, Design design, std::vector<Factor> sheet) {
  SampleDoubts doubts;
  doubts.strays = find_strays(fit.matrix(), fit.design().group, fit.moments().pooled);
  const Matrix chosen = variable_features(fit);
  if (chosen.rows() < kFewestFeatures) co_return doubts;

  Design batched{.group = design.group};
  for (const Factor& batch : design.batches) batched.batches.push_back(without_small_levels(batch));
  Columns units = units_of(design);
  Matrix adjusted = co_await part(without_nuisance(chosen, batched), 0, 0.1);
  doubts.duplicates = co_await part(find_duplicates(adjusted, design.group, sheet), 0.1, 0.85);
  std::erase_if(doubts.duplicates, [&](const Columns& set) {
    return std::ranges::all_of(set, [&](std::size_t j) { return units[j] == units[set.front()]; });
  });
  for (const Columns& set : doubts.duplicates) {
    for (const std::size_t j : set)
      std::ranges::replace(units, std::size_t{units[j]}, std::size_t{units[set.front()]});
  }

  batched.covariates = design.covariates;
  if (!batched.covariates.empty()) adjusted = co_await part(without_nuisance(chosen, batched), 0.85, 0.9);
  doubts.mislabelled = co_await part(find_mislabelled(adjusted, design.group, units, sheet), 0.9, 1);
  co_return doubts;
}

}  // namespace foldrank
