#pragma once

// Sums over every pair of many items, as distances and correlations need.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/hot.hpp"
#include "base/matrix.hpp"
#include "base/missing.hpp"
#include "numeric/pack.hpp"

namespace foldrank {

/// A copy of some items' values, laid out in panels of as many items as a Pack holds. The last panel is
/// filled up with its last item.
class Panels {
 public:
  static Panels of_rows(const Matrix& values);
  static Panels of_columns(const Matrix& values, std::span<const std::size_t> columns);
  static Panels of_columns(const Matrix& values);

  std::size_t items() const { return items_; }
  std::size_t length() const { return length_; }
  std::size_t count() const { return (items_ + Pack::kSize - 1) / Pack::kSize; }
  std::span<Pack> operator[](std::size_t panel) { return {panels_[panel].get(), length_}; }
  std::span<const Pack> operator[](std::size_t panel) const { return {panels_[panel].get(), length_}; }

  /// These four describe the values as they were given.
  bool has_gaps(std::size_t panel) const { return is_missing(total(totals_[panel].folded())); }
  std::vector<std::size_t> gaps_of(std::size_t item) const;
  /// Missing for an item that has gaps.
  const Pack& totals(std::size_t panel) const { return totals_[panel]; }
  /// In how many places both have a value.
  std::size_t shared(std::size_t a, std::size_t b) const;

  /// Calls visit(a, b) for each item of the first panel, with each of the second that does not come after it.
  template <class Visit>
  void for_each_pair(std::size_t first, std::size_t second, Visit visit) const {
    for (std::size_t a = first * Pack::kSize; a < std::min((first + 1) * Pack::kSize, items_); ++a) {
      for (std::size_t b = second * Pack::kSize; b < std::min((second + 1) * Pack::kSize, a + 1); ++b)
        visit(a, b);
    }
  }

 private:
  Panels(std::size_t items, std::size_t length);
  void find_gaps(std::size_t panel);

  std::size_t items_;
  std::size_t length_;
  std::vector<std::unique_ptr<Pack[]>> panels_;
  std::vector<Pack> totals_;
  std::vector<std::vector<std::uint64_t>> gaps_;  ///< A bit for each place; empty if the item is complete.
};

/// A number for each item of one panel, with each item of another.
struct Tile {
  double at(std::size_t a, std::size_t b) const { return packs[a % Pack::kSize][b % Pack::kSize]; }

  std::array<Pack, Pack::kSize> packs{};
};

/// Goes on with the sums of two neighbouring items, which fill the registers.
template <class Term>
FOLDRANK_HOT void sum_two(const Pack* first, std::size_t item, std::span<const Pack> second, Term term,
                          Tile& tile) {
  Pack upper = tile.packs[item];
  Pack lower = tile.packs[item + 1];
  for (const Pack& others : second) {
    const double one = (*first)[item];
    const double next = (*first++)[item + 1];
    for (std::size_t k = 0; k < upper.lanes.size(); ++k) {
      upper.lanes[k] += term(one, others.lanes[k]);
      lower.lanes[k] += term(next, others.lanes[k]);
    }
  }
  tile.packs[item] = upper;
  tile.packs[item + 1] = lower;
}

/// Adds up term(value of `first`'s item, values of `second`'s) along two panels, over a stretch at a time
/// that stays in the cache.
template <class Term>
Tile sum_pairs(std::span<const Pack> first, std::span<const Pack> second, Term term) {
  constexpr std::size_t kStretch = 256;
  Tile tile;
  for (std::size_t start = 0; start < first.size(); start += kStretch) {
    const auto stretch = second.subspan(start, std::min(kStretch, first.size() - start));
    for (std::size_t item = 0; item < Pack::kSize; item += 2)
      sum_two(&first[start], item, stretch, term, tile);
  }
  return tile;
}

}  // namespace foldrank
