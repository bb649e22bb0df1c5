#include "stability/permutation.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "model/capacity.hpp"
#include "model/strata.hpp"
#include "numeric/random.hpp"
#include "numeric/ranks.hpp"
#include "numeric/tabulate.hpp"
#include "stability/variants.hpp"

namespace foldrank {
namespace {

/// Scores this close are taken as equal, so that rounding cannot favour the true labelling.
constexpr double kTieTolerance = 1e-12;

void label(Labelling& labelling, std::span<const Stratum::Unit> units, std::size_t level) {
  for (const Stratum::Unit& unit : units) {
    for (const std::size_t column : unit) labelling[column] = static_cast<std::int32_t>(level);
  }
}

Labelling shuffle_within(Labelling labelling, std::span<const Stratum> strata, TwoGroups groups,
                         Random& random) {
  for (const Stratum& stratum : strata) {
    std::vector<Stratum::Unit> units = stratum.a;
    units.insert(units.end(), stratum.b.begin(), stratum.b.end());
    random.shuffle(std::span(units));
    label(labelling, std::span(units).first(stratum.a.size()), groups.a);
    label(labelling, std::span(units).last(stratum.b.size()), groups.b);
  }
  return labelling;
}

Labelling mirrored(Labelling labelling, std::span<const Stratum> strata, TwoGroups groups) {
  for (const Stratum& stratum : strata) {
    for (const auto* side : {&stratum.a, &stratum.b}) {
      for (const Stratum::Unit& unit : *side)
        label(labelling, {&unit, 1}, groups.a + groups.b - labelling[unit[0]]);
    }
  }
  return labelling;
}

}  // namespace

std::vector<Labelling> draw_labellings(const Design& design, const Question& question, std::size_t count,
                                       std::uint32_t seed) {
  const auto groups = two_groups(design, question);
  if (!groups) throw ProblemError({.cause = "Labels can be shuffled only when two groups are compared."});
  const auto strata = matched_strata(design, *groups);
  std::set<Labelling> seen{design.group.codes, mirrored(design.group.codes, strata, *groups)};
  std::vector<Labelling> labellings;
  Random random(seed, 1);
  Design shuffled = design;
  for (std::size_t draw = 0; draw < kDrawsPerVariant * count && labellings.size() < count; ++draw) {
    shuffled.group.codes = shuffle_within(design.group.codes, strata, *groups, random);
    if (!seen.insert(shuffled.group.codes).second) continue;
    seen.insert(mirrored(shuffled.group.codes, strata, *groups));
    if (capacity_of(shuffled, {question})) labellings.push_back(shuffled.group.codes);
  }
  if (labellings.empty()) {
    throw ProblemError(
        {.cause = "The groups cannot be shuffled: too few of their samples share a pair and batch."});
  }
  return labellings;
}

std::vector<double> permuted_samt(const Model& observed, const Model& permuted, double fudge) {
  const Effect& effect = permuted.effect();
  return tabulate(effect.estimate.size(), [&](std::size_t i) {
    const double scaled_fudge = fudge / (*observed.effect().unscaled_se).at(i);
    return effect.estimate[i] / (effect.unscaled_se[i] * (std::sqrt(effect.variance[i]) + scaled_fudge));
  });
}

PermutationTally::PermutationTally(std::span<const double> observed_score, Direction direction)
    : direction_(direction), features_(observed_score.size()) {
  const auto weakness = weaknesses(observed_score);
  order_ = ascending_order(weakness);
  for (const std::uint32_t i : order_) {
    thresholds_.push_back(weakness[i] * (1 + std::copysign(kTieTolerance, weakness[i])));
  }
  as_strong_.resize(order_.size());
  add(observed_score);
  listed_ = as_strong_;
}

std::vector<double> PermutationTally::weaknesses(std::span<const double> score) const {
  return tabulate(score.size(), [&](std::size_t i) {
    return direction_ == Direction::smallest ? score[i] : -std::abs(score[i]);
  });
}

void PermutationTally::add(std::span<const double> permuted_score) {
  const auto weakness = weaknesses(permuted_score);
  const auto order = ascending_order(weakness);
  std::size_t count = 0;
  for (std::size_t k = 0; k < thresholds_.size(); ++k) {
    while (count < order.size() && weakness[order[count]] <= thresholds_[k]) ++count;
    as_strong_[k] += static_cast<double>(count);
  }
  ++labellings_;
}

std::vector<double> PermutationTally::false_discovery_rates() const {
  std::vector<double> rates(features_, kMissing);
  double least = 1;
  for (std::size_t k = order_.size(); k-- > 0;) {
    least = std::min(least, as_strong_[k] / labellings_ / listed_[k]);
    rates[order_[k]] = least;
  }
  return rates;
}

}  // namespace foldrank
