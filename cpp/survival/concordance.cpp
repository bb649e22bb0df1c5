#include "survival/concordance.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

#include "numeric/dot.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// A growing set of ranks, as a Fenwick tree.
class RankCounts {
 public:
  explicit RankCounts(std::size_t largest) : tree_(largest + 1) {}

  void add(std::size_t rank) {
    for (; rank < tree_.size(); rank += rank & -rank) ++tree_[rank];
    ++size_;
  }
  double size() const { return size_; }
  /// How many are lower, with equal ones counting half.
  double below(std::size_t rank) const { return (up_to(rank - 1) + up_to(rank)) / 2; }

 private:
  double up_to(std::size_t rank) const {
    double count = 0;
    for (; rank > 0; rank &= rank - 1) count += tree_[rank];
    return count;
  }

  std::vector<double> tree_;
  double size_ = 0;
};

}  // namespace

CIndex concordance(const FollowUp& follow_up, std::span<const double> score,
                   std::span<const std::uint32_t> patient) {
  if (score.empty()) return {};
  const RiskSets sets = risk_sets(follow_up);
  Ranker ranker;
  const auto rank = ranker.twice_midranks(score);
  const auto members = [&](const RiskSets::Step& step) {
    return std::span(sets.order).subspan(step.begin, step.end - step.begin);
  };
  std::vector<double> pairs(patient.empty() ? score.size() : std::ranges::max(patient) + 1);
  std::vector<double> agreeing(pairs.size());
  const auto count = [&](std::uint32_t i, double agree, double of) {
    agreeing[patient.empty() ? i : patient[i]] += agree;
    pairs[patient.empty() ? i : patient[i]] += of;
  };

  // Each pair is counted from both ends. A sample censored at the time of an event outlived it.
  RankCounts later(2 * score.size());
  for (const RiskSets::Step& step : sets.steps) {
    const auto events = members(step).last(step.events);
    for (const std::uint32_t i : members(step).first(step.end - step.begin - step.events)) later.add(rank[i]);
    for (const std::uint32_t i : events) count(i, later.below(rank[i]), later.size());
    for (const std::uint32_t i : events) later.add(rank[i]);
  }
  RankCounts earlier(2 * score.size());
  for (const RiskSets::Step& step : std::views::reverse(sets.steps)) {
    const auto compare = [&](std::uint32_t i) {
      count(i, earlier.size() - earlier.below(rank[i]), earlier.size());
    };
    const auto events = members(step).last(step.events);
    std::ranges::for_each(events, compare);
    for (const std::uint32_t i : events) earlier.add(rank[i]);
    std::ranges::for_each(members(step).first(step.end - step.begin - step.events), compare);
  }

  const double ends = sum(pairs);
  if (ends == 0) return {};
  const double value = sum(agreeing) / ends;
  add_multiple(agreeing, -value, pairs);
  return {.value = value, .error = 2 * std::sqrt(dot(agreeing, agreeing)) / ends};
}

}  // namespace foldrank
