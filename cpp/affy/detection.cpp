#include "affy/detection.hpp"

#include <algorithm>
#include <cmath>

#include "affy/intensities.hpp"
#include "base/missing.hpp"

namespace foldrank {
namespace {

constexpr double kSaturated = 46000;
constexpr double kLeastDiscrimination = 0.015;
constexpr double kPresentBelow = 0.04;
constexpr double kMarginalBelow = 0.06;

/// Abramowitz and Stegun's 26.2.17, which affy uses. The exact tail would differ from it in the seventh
/// place.
double approximate_upper_tail(double z) {
  if (std::abs(z) > 6) return z > 0 ? 0 : 1;
  const double k = 1 / (1 + 0.2316419 * std::abs(z));
  const double series =
      k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  const double tail = 0.3989423 * std::exp(-z * z / 2) * series;
  return z >= 0 ? tail : 1 - tail;
}

/// Wilcoxon's one-sided test by the normal approximation, with no continuity correction. Reorders `scores`.
double signed_rank_p(std::span<double> scores) {
  if (scores.empty()) return kMissing;
  std::ranges::sort(scores, {}, [](double score) { return std::abs(score); });
  // affy corrects for each group of t equal scores as if it had t − 1.
  const auto tie_term = [](double t) { return t > 0 ? (t - 1) * (t - 1) * (t - 1) - (t - 1) : 0; };
  double positive_ranks = 0;
  double ties = 0;
  for (std::size_t begin = 0, end = 0; begin < scores.size(); begin = end) {
    double positive = 0;
    for (; end < scores.size() && std::abs(scores[end]) == std::abs(scores[begin]); ++end) {
      positive += scores[end] > 0 ? 1 : 0;
    }
    positive_ranks += positive * static_cast<double>(begin + end + 1) / 2;
    ties += tie_term(positive) + tie_term(static_cast<double>(end - begin) - positive);
  }
  const auto n = static_cast<double>(scores.size());
  return approximate_upper_tail((positive_ranks - n * (n + 1) / 4) /
                                std::sqrt(n * (n + 1) * (2 * n + 1) / 24 - ties / 48));
}

void score_pairs(const ProbeSet& set, std::span<const double> intensities, std::vector<double>& scores) {
  const auto is_saturated = [&](std::uint32_t cell) { return intensities[cell] > kSaturated; };
  const bool all_saturated = std::ranges::all_of(set.mismatch, is_saturated);
  scores.clear();
  for (std::size_t i = 0; i < set.mismatch.size(); ++i) {
    if (is_saturated(set.mismatch[i]) && !all_saturated) continue;
    const double perfect = intensities[set.perfect[i]];
    const double mismatch = intensities[set.mismatch[i]];
    const double score = (perfect - mismatch) / (perfect + mismatch) - kLeastDiscrimination;
    if (score != 0 && !is_missing(score)) scores.push_back(score);
  }
}

char call_for(double p) {
  if (is_missing(p)) return '?';
  if (p < kPresentBelow) return 'P';
  return p < kMarginalBelow ? 'M' : 'A';
}

}  // namespace

Detection detect(const ChipLayout& layout, const Cel& cel) {
  const auto intensities = intensities_on(layout, cel);
  Detection detection{};
  std::vector<double> scores;
  for (const ProbeSet& set : layout.probe_sets()) {
    score_pairs(set, intensities, scores);
    detection.p.push_back(signed_rank_p(scores));
    detection.calls += call_for(detection.p.back());
  }
  const auto count = [&](char call) {
    return static_cast<double>(std::ranges::count(detection.calls, call));
  };
  detection.percent_present = 100 * count('P') / (count('P') + count('M') + count('A'));
  return detection;
}

}  // namespace foldrank
