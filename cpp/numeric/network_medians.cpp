#include "numeric/network_medians.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// Past this length, selection is as quick.
constexpr std::size_t kLongestNetwork = 256;
constexpr std::size_t kLongestForPacks = 640;

using Comparisons = std::vector<std::pair<std::uint16_t, std::uint16_t>>;

/// Batcher's odd–even merge sort.
Comparisons sorting_network(std::size_t length) {
  Comparisons network;
  for (std::size_t run = 1; run < length; run *= 2) {
    for (std::size_t gap = run; gap > 0; gap /= 2) {
      for (std::size_t start = gap % run; start + gap < length; start += 2 * gap) {
        for (std::size_t i = start; i < std::min(start + gap, length - gap); ++i) {
          if (i / (2 * run) == (i + gap) / (2 * run)) network.emplace_back(i, i + gap);
        }
      }
    }
  }
  return network;
}

/// Only the comparisons that can reach the middle of the list.
Comparisons median_network(std::size_t length) {
  std::vector<bool> matters(length);
  matters[(length - 1) / 2] = matters[length / 2] = true;
  const Comparisons sorting = sorting_network(length);
  Comparisons network;
  for (const auto& [low, high] : std::views::reverse(sorting)) {
    if (!matters[low] && !matters[high]) continue;
    matters[low] = matters[high] = true;
    network.emplace_back(low, high);
  }
  std::ranges::reverse(network);
  return network;
}

void put_in_order(Lanes& low, Lanes& high) {
  const Lanes a = low;
  const Lanes b = high;
  low = b < a ? b : a;
  high = a < b ? b : a;
}

/// Makes the missing values infinite, high and low by turns, so that in a list of even length those present
/// have their middle in its middle. Gives a mask of the lanes with an odd number missing.
std::array<LaneMask, Pack::kSize / 2> fill_gaps(std::span<Pack> values) {
  std::array<LaneMask, Pack::kSize / 2> is_odd{};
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
  if (networks_[length].empty()) networks_[length] = median_network(length);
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
  for (const auto [low, high] : network_for(packs.size())) {
    for (std::size_t k = 0; k < is_odd.size(); ++k) put_in_order(packs[low].lanes[k], packs[high].lanes[k]);
  }
  const Pack& below = packs[packs.size() / 2 - 1];
  const Pack& above = packs[packs.size() / 2];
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
  const std::span lanes(lanes_);
  for (const auto [low, high] : network_for(length)) put_in_order(lanes[low], lanes[high]);
  return (lanes[(length - 1) / 2] + lanes[length / 2]) / 2;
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
