#include "survival/follow_up.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/missing.hpp"

namespace foldrank {

std::vector<std::uint32_t> followed_with(const FollowUp& follow_up, std::span<const double> values) {
  std::vector<std::uint32_t> samples;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    if (!is_missing(follow_up.time[i]) && !is_missing(values[i])) samples.push_back(i);
  }
  return samples;
}

RiskSets risk_sets(const FollowUp& follow_up, std::span<const std::int32_t> strata) {
  const auto stratum = [&](std::uint32_t i) { return strata.empty() ? 0 : strata[i]; };
  RiskSets sets;
  sets.order.resize(follow_up.time.size());
  std::iota(sets.order.begin(), sets.order.end(), 0);
  std::ranges::sort(sets.order, {}, [&](std::uint32_t i) {
    return std::tuple(stratum(i), -follow_up.time[i], follow_up.event[i], i);
  });
  for (std::uint32_t place = 0; place < sets.order.size(); ++place) {
    const std::uint32_t sample = sets.order[place];
    const bool opens = place == 0 || stratum(sample) != stratum(sets.order[place - 1]);
    if (opens || follow_up.time[sample] != follow_up.time[sets.order[place - 1]]) {
      sets.steps.push_back({.begin = place, .end = place, .events = 0, .opens_stratum = opens});
    }
    ++sets.steps.back().end;
    sets.steps.back().events += follow_up.event[sample];
  }
  return sets;
}

}  // namespace foldrank
