#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace foldrank {

/// Sorts again and again without allocating again. A result lasts until the next call.
class Sorter {
 public:
  struct Item {
    std::uint64_t key;  ///< Orders as the value does, and is equal where the values are.
    std::uint32_t index;
  };

  /// The values present, smallest first, equal values in their given order.
  std::span<const Item> sort(std::span<const double> values);
  /// The indices of `sort`.
  std::span<const std::uint32_t> ascending(std::span<const double> values);
  /// R's default quantiles of the values present. It sorts only the few that lie near each level.
  std::vector<double> quantiles(std::span<const double> values, std::span<const double> levels);

 private:
  void deal(std::span<const double> values);
  void split(std::span<Item> crowd);

  std::vector<Item> items_;
  std::vector<Item> spare_;
  std::vector<std::uint32_t> bucket_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> crowds_;
  std::vector<std::uint32_t> order_;
  std::vector<double> sorted_;
};

/// Ranks again and again without allocating again, and more quickly than by sorting.
class Ranker {
 public:
  /// Twice each value's midrank, which is a whole number; 0 for a missing value. It lasts until the next
  /// call.
  std::span<const std::uint32_t> twice_midranks(std::span<const double> values);
  /// How many values the last call found present.
  std::size_t present() const { return bounds_[bounds_.size() - 2]; }

 private:
  void deal(std::span<const double> values);
  void rank_crowds();

  std::vector<std::uint32_t> bucket_;
  std::vector<std::uint32_t> bounds_;  ///< Bucket b lies from bounds_[b] to bounds_[b + 1] in dealt_.
  std::vector<double> dealt_;
  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint32_t> crowded_;
  std::vector<double> crowded_values_;
  Sorter sorter_;
};

/// Sorter::ascending, for one use.
std::vector<std::uint32_t> ascending_order(std::span<const double> values);

/// Calls visit(begin, end) for each run of positions in `order` whose values are equal.
template <class Visit>
void for_each_tie(std::span<const double> values, std::span<const std::uint32_t> order, Visit visit) {
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    end = begin + 1;
    while (end < order.size() && values[order[end]] == values[order[begin]]) ++end;
    visit(begin, end);
  }
}

/// Makes equal the values that differ only by rounding error. Rounded data give many statistics that are
/// equal on paper, and whose last bits follow the order of the samples; nothing may be decided by those bits.
std::vector<double> settle_ties(std::vector<double> values);

/// Rank 1 is the smallest; tied values share the mean of their positions; a missing value stays missing.
std::vector<double> midranks(std::span<const double> values);

/// Rank 1 is the largest; values that are equal but for rounding error share the mean of their positions;
/// missing values tie for last.
std::vector<double> ranks_from_strongest(std::span<const double> strength);
/// The same, given the strengths' ascending order.
std::vector<double> ranks_from_strongest(std::span<const double> strength,
                                         std::span<const std::uint32_t> order);

}  // namespace foldrank
