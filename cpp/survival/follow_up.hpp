#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/design.hpp"

namespace foldrank {

/// The listed items, in the order given.
template <class Items>
auto picked(const Items& items, std::span<const std::uint32_t> indices) {
  std::vector<typename Items::value_type> result;
  result.reserve(indices.size());
  for (const std::uint32_t index : indices) result.push_back(items[index]);
  return result;
}

inline FollowUp subset(const FollowUp& follow_up, std::span<const std::uint32_t> samples) {
  return {picked(follow_up.time, samples), picked(follow_up.event, samples)};
}

/// The samples that have both a time and a value.
std::vector<std::uint32_t> followed_with(const FollowUp& follow_up, std::span<const double> values);

/// Samples from the longest followed to the shortest, so that those at risk at any time are the first so
/// many.
struct RiskSets {
  /// At one time, the samples from `begin` to `end` of `order` join the risk set. The last `events` of them
  /// have the event.
  struct Step {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t events;
    bool opens_stratum;
  };
  std::vector<std::uint32_t> order;
  std::vector<Step> steps;
};

/// A step for each distinct time in each stratum. Without `strata`, there is one. Every time must be present.
RiskSets risk_sets(const FollowUp& follow_up, std::span<const std::int32_t> strata = {});

}  // namespace foldrank
