#include "numeric/network_medians.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// Past this length, selection is as quick.
constexpr std::size_t kLongestNetwork = 256;
constexpr std::size_t kLongestForPacks = 640;

using Comparisons = std::vector<std::pair<std::uint16_t, std::uint16_t>>;

/// Batcher's merge exchange, which suits any length.
Comparisons sorting_network(std::size_t length) {
  Comparisons network;
  const std::size_t top = std::bit_ceil(length) / 2;
  for (std::size_t bit = top; bit > 0; bit /= 2) {
    const auto add = [&](std::size_t gap, std::size_t wanted) {
      for (std::size_t i = 0; i + gap < length; ++i) {
        if ((i & bit) == wanted) network.emplace_back(i, i + gap);
      }
    };
    add(bit, 0);
    for (std::size_t reach = top; reach > bit; reach /= 2) add(reach - bit, bit);
  }
  return network;
}

/// The two middle values of a list of even length. The network sorts each half. Set against each other head
/// to tail, the halves then give up the lower and the upper half of the whole.
template <class Value>
std::pair<Value, Value> middle_of(std::span<Value> values, const Comparisons& network) {
  const std::size_t half = values.size() / 2;
  for (const auto [low, high] : network) {
    for (Value* const list : {values.data(), values.data() + half}) {
      const Value a = list[low];
      const Value b = list[high];
      list[low] = lower_of(a, b);
      list[high] = higher_of(a, b);
    }
  }
  Value below = lower_of(values.front(), values.back());
  Value above = higher_of(values.front(), values.back());
  for (std::size_t i = 1; i < half; ++i) {
    below = higher_of(below, lower_of(values[i], values[values.size() - 1 - i]));
    above = lower_of(above, higher_of(values[i], values[values.size() - 1 - i]));
  }
  return {below, above};
}

/// Makes the missing values infinite, high and low by turns, so that in a list of even length those present
/// have their middle in its middle. Gives a mask of the lanes with an odd number missing.
std::array<LaneMask, Pack::kSize / 2> fill_gaps(std::span<Pack> values) {
  std::array<LaneMask, Pack::kSize / 2> is_odd{};
  Pack totals{};
  for (const Pack& pack : values) totals += pack;
  if (!is_missing(total(totals.folded()))) return is_odd;
  const Lanes high = held(HUGE_VAL);
  for (Pack& pack : values) {
    for (std::size_t k = 0; k < is_odd.size(); ++k) {
      const LaneMask present = is_present(pack.lanes[k]);
      pack.lanes[k] = present ? pack.lanes[k] : is_odd[k] ? -high : high;
      is_odd[k] ^= ~present;
    }
  }
  return is_odd;
}

}  // namespace

const NetworkMedians::Network& NetworkMedians::network_for(std::size_t length) {
  if (networks_.size() <= length) networks_.resize(length + 1);
  if (networks_[length].empty()) networks_[length] = sorting_network(length);
  return networks_[length];
}

FOLDRANK_HOT Pack NetworkMedians::find_of_present(std::vector<Pack>& values) {
  if (values.size() > kLongestForPacks) {
    Pack medians{};
    std::vector<double> present;
    for (std::size_t lane = 0; lane < Pack::kSize; ++lane) {
      present.clear();
      for (const Pack& pack : values) {
        if (!is_missing(pack[lane])) present.push_back(pack[lane]);
      }
      medians.set(lane, median_in_place(present));
    }
    return medians.or_zero();
  }
  if (values.size() % 2 != 0) values.push_back(Pack{} * kMissing);
  const std::span<Pack> packs = values;
  const auto is_odd = fill_gaps(packs);
  const auto [below, above] = middle_of(packs, network_for(packs.size() / 2));
  return Pack::made([&](std::size_t k) {
           return is_odd[k] ? below.lanes[k] : (below.lanes[k] + above.lanes[k]) / 2;
         })
      .or_zero();
}

Lanes NetworkMedians::median_of_lanes() {
  const std::size_t length = lanes_.size();
  if (length > kLongestNetwork) {
    const auto select = [&](int lane) {
      std::vector<double> values(length);
      std::ranges::transform(lanes_, values.begin(), [&](Lanes both) { return both[lane]; });
      return median_in_place(values);
    };
    return Lanes{select(0), select(1)};
  }
  if (length % 2 != 0) lanes_.push_back(Lanes{HUGE_VAL, HUGE_VAL});
  const auto [below, above] = middle_of(std::span(lanes_), network_for(lanes_.size() / 2));
  lanes_.resize(length);
  return length % 2 != 0 ? below : (below + above) / 2;
}

void NetworkMedians::find(std::span<const double> values, std::size_t list_step, std::size_t value_step,
                          std::span<double> medians) {
  lanes_.resize(values.size() / medians.size());
  for (std::size_t first = 0; first < medians.size(); first += 2) {
    const std::size_t second = std::min(first + 1, medians.size() - 1);
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
      lanes_[i] =
          Lanes{values[first * list_step + i * value_step], values[second * list_step + i * value_step]};
    }
    const Lanes both = median_of_lanes();
    medians[first] = both[0];
    medians[second] = both[1];
  }
}

double NetworkMedians::find(std::span<const double> values) {
  double median = 0;
  find(values, 0, 1, {&median, 1});
  return median;
}

}  // namespace foldrank
