#include "numeric/ranks.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

// This is a distribution sort, several times quicker than std::sort.
// Values are dealt into about as many buckets as there are values; a crowded bucket is split
// on the bits in which its values differ; one insertion sort then finishes the nearly sorted whole.
constexpr std::size_t kCrowd = 16;
constexpr unsigned kMostSplitBits = 8;
// Ranking needs no sort: a value's rank is its bucket's start, plus the bucket's values that lie below it.
constexpr std::uint32_t kWindow = 4;
constexpr std::uint32_t kMostCounted = 32;
constexpr std::size_t kSampleSize = 64;
constexpr std::uint32_t kUnwanted = ~0U;

using Item = Sorter::Item;

/// Bits that order as the values do. Adding 0 makes −0 equal to 0.
std::uint64_t ordered_bits(double value) {
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
  return bits ^ ((0 - (bits >> 63U)) | (std::uint64_t{1} << 63U));
}

struct Location {
  double centre = 0;
  float inverse_width = 1;
};

/// From a small sample. A poor guess costs time and never changes the order.
Location locate(std::span<const double> values) {
  std::array<double, kSampleSize> sample{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < values.size(); i += values.size() / kSampleSize + 1) {
    if (std::isfinite(values[i])) sample[count++] = values[i];
  }
  if (count == 0) return {};
  std::sort(sample.begin(), sample.begin() + count);
  const double width = (sample[count * 7 / 8] - sample[count / 8]) / 2;
  return {sample[count / 2], static_cast<float>(1 / std::clamp(width, 1e-9, 1e30))};
}

/// Floats are rounded to whole numbers here only up to 2²³.
std::uint32_t last_bucket(std::size_t values) {
  return static_cast<std::uint32_t>(std::min<std::size_t>(2 * values, 1U << 22U));
}

/// Buckets 0 to `last` along an S-curve, with missing values one further. Every operation is monotone
/// even when rounded, so a larger value never lands in an earlier bucket. It calls visit(i) for each value
/// soon after its bucket is known, so that counting fills the time that the arithmetic waits.
template <class Visit>
FOLDRANK_HOT void assign_buckets(std::span<const double> values, std::uint32_t last,
                                 std::span<std::uint32_t> bucket, Visit visit) {
  constexpr std::size_t kFour = 4;
  constexpr std::size_t kLag = 64;
  using Doubles = double __attribute__((vector_size(kFour * sizeof(double))));
  using Floats = float __attribute__((vector_size(kFour * sizeof(float))));
  using Integers = std::int32_t __attribute__((vector_size(kFour * sizeof(std::int32_t))));
  // Adding this rounds to a whole number, which is then in the low bits.
  constexpr float kRounder = 0x1p23;
  const Location location = locate(values);
  const float half = static_cast<float>(last) / 2;
  const Floats one = __builtin_convertvector(Doubles{} + held(1)[0], Floats);
  const Floats rounder = one * kRounder;
  const Floats beyond = one * (2 * half + 1);
  const auto assign = [&](std::size_t first, std::size_t count) {
    Doubles some{};
    std::memcpy(&some, &values[first], count * sizeof(double));
    const Floats z = __builtin_convertvector(some - location.centre, Floats) * location.inverse_width;
    const Floats size = __builtin_elementwise_abs(z);
    const auto sign = __builtin_bit_cast(Integers, z) ^ __builtin_bit_cast(Integers, size);
    const Floats position =
        half + __builtin_bit_cast(Floats, __builtin_bit_cast(Integers, half - half / (one + size)) ^ sign);
    const auto found = __builtin_bit_cast(Integers, (position < beyond ? position : beyond) + rounder) ^
                       __builtin_bit_cast(Integers, rounder);
    std::memcpy(&bucket[first], &found, count * sizeof(std::int32_t));
  };
  std::size_t i = 0;
  for (; i + kFour <= values.size(); i += kFour) {
    assign(i, kFour);
    for (std::size_t k = 0; i >= kLag && k < kFour; ++k) visit(i - kLag + k);
  }
  if (i < values.size()) assign(i, values.size() - i);
  for (i -= std::min(i, kLag); i < values.size(); ++i) visit(i);
}

/// The same, adding to each bucket's count.
void tally(std::span<const double> values, std::uint32_t last, std::span<std::uint32_t> bucket,
           std::span<std::uint32_t> counts) {
  assign_buckets(values, last, bucket, [=](std::size_t i) { ++counts[bucket[i]]; });
}

/// Each count becomes the total up to it. Four at a time, since there are more buckets than values.
FOLDRANK_HOT void accumulate(std::span<std::uint32_t> counts) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
  Four before{};
  std::size_t i = 0;
  for (; i + 4 <= counts.size(); i += 4) {
    Four some;
    std::memcpy(&some, &counts[i], sizeof some);
    some += __builtin_shufflevector(Four{}, some, 3, 4, 5, 6);
    some += __builtin_shufflevector(Four{}, some, 2, 3, 4, 5);
    const Four totals = before + some;
    std::memcpy(&counts[i], &totals, sizeof totals);
    before += some[3];
  }
  std::inclusive_scan(counts.begin() + i, counts.end(), counts.begin() + i, std::plus{}, before[0]);
}

/// Puts each value where `next` says for its bucket, unless that is kUnwanted, as it mostly is.
FOLDRANK_HOT void collect(std::span<const double> values, std::span<const std::uint32_t> buckets,
                          std::span<std::uint32_t> next, std::span<double> places) {
#pragma clang loop unroll_count(8)
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (next[buckets[i]] != kUnwanted) [[unlikely]]
      places[next[buckets[i]]++] = values[i];
  }
}

void insertion_sort(std::span<Item> items) {
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (items[i - 1].key <= items[i].key) continue;
    const Item item = items[i];
    std::size_t place = i;
    do {
      items[place] = items[place - 1];
      --place;
    } while (place > 0 && items[place - 1].key > item.key);
    items[place] = item;
  }
}

/// Among kWindow values, 2 for each that is below `value` and 1 for each that equals it.
std::uint32_t twice_below(const double* window, double value) {
  const Lanes first = load_lanes(window);
  const Lanes second = load_lanes(window + 2);
  const LaneMask counts = (first < value) + (first <= value) + (second < value) + (second <= value);
  return static_cast<std::uint32_t>(-(counts[0] + counts[1]));
}

/// Whether a value is no more than rounding error above the first of a tie.
bool joins(double tie, double value) {
  constexpr double kRounding = 1e-11;
  return value == tie || (value - tie <= kRounding * std::abs(tie) && std::isfinite(tie));
}

}  // namespace

void Sorter::deal(std::span<const double> values) {
  const std::uint32_t last = last_bucket(values.size());
  bucket_.resize(values.size());
  starts_.assign(last + 2, 0);
  tally(values, last, bucket_, starts_);
  crowds_.clear();
  std::uint32_t start = 0;
  for (std::uint32_t& count : std::span(starts_).first(last + 1)) {
    if (count > kCrowd) crowds_.emplace_back(start, count);
    start += std::exchange(count, start);
  }
  starts_.back() = start;

  items_.resize(values.size());
  for (std::uint32_t i = 0; i < values.size(); ++i)
    items_[starts_[bucket_[i]]++] = {ordered_bits(values[i]), i};
  items_.resize(start);
}

/// Each level uses up at least five bits of the keys, which bounds the depth.
void Sorter::split(std::span<Item> crowd) {
  std::uint64_t low = crowd[0].key;
  std::uint64_t high = low;
  for (const Item& item : crowd) {
    low = std::min(low, item.key);
    high = std::max(high, item.key);
  }
  if (low == high) return;
  const auto range_bits = static_cast<unsigned>(std::bit_width(high - low));
  const unsigned bits =
      std::min({range_bits, static_cast<unsigned>(std::bit_width(crowd.size())), kMostSplitBits});
  const unsigned shift = range_bits - bits;

  std::array<std::uint32_t, 1U << kMostSplitBits> storage;
  const auto ends = std::span(storage).first(std::size_t{1} << bits);
  std::ranges::fill(ends, 0);
  for (const Item& item : crowd) ++ends[(item.key - low) >> shift];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  spare_.assign(crowd.begin(), crowd.end());
  for (const Item& item : spare_) crowd[ends[(item.key - low) >> shift]++] = item;

  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    if (shift > 0 && end - begin > kCrowd) split(crowd.subspan(begin, end - begin));
    begin = end;
  }
}

std::span<const Item> Sorter::sort(std::span<const double> values) {
  deal(values);
  for (const auto& [start, count] : crowds_) split(std::span(items_).subspan(start, count));
  insertion_sort(items_);
  return items_;
}

std::span<const std::uint32_t> Sorter::ascending(std::span<const double> values) {
  const auto items = sort(values);
  order_.resize(items.size());
  std::ranges::transform(items, order_.begin(), &Item::index);
  return order_;
}

std::vector<double> Sorter::quantiles(std::span<const double> values, std::span<const double> levels) {
  constexpr std::size_t kPerBucket = 8;
  const std::uint32_t last = last_bucket(values.size() / kPerBucket + 1);
  bucket_.resize(values.size());
  starts_.assign(last + 3, 0);
  tally(values, last, bucket_, std::span(starts_).subspan(1));
  accumulate(starts_);
  const std::uint32_t present = starts_[last + 1];

  // Where the next value of each bucket goes. A level reads two neighbours, give or take one for rounding.
  order_.assign(last + 2, kUnwanted);
  crowds_.clear();
  for (const double level : levels) {
    const auto near = static_cast<std::uint32_t>(level * (std::max(present, 1U) - 1));
    for (std::uint32_t place = std::max(near, 1U) - 1; place < std::min(near + 3, present); ++place) {
      const auto bucket = std::ranges::upper_bound(starts_, place) - starts_.begin() - 1;
      if (std::exchange(order_[bucket], starts_[bucket]) == kUnwanted)
        crowds_.emplace_back(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
    }
  }
  sorted_.resize(present);
  collect(values, bucket_, order_, sorted_);
  for (const auto& [start, count] : crowds_) std::ranges::sort(std::span(sorted_).subspan(start, count));
  return tabulate(levels.size(), [&](std::size_t k) { return sorted_quantile(sorted_, levels[k]); });
}

void Ranker::deal(std::span<const double> values) {
  const std::uint32_t last = last_bucket(values.size());
  bucket_.resize(values.size());
  bounds_.assign(last + 3, 0);
  ranks_.resize(values.size());
  // Until it is ranked, each value keeps its place within its bucket here.
  assign_buckets(values, last, bucket_,
                 [places = ranks_.data(), counts = &bounds_[1], bucket = bucket_.data()](std::size_t i) {
                   places[i] = counts[bucket[i]]++;
                 });
  accumulate(bounds_);
  dealt_.resize(values.size() + kWindow);
  std::fill_n(dealt_.rbegin(), kWindow, kMissing);
#pragma clang loop unroll_count(4)
  for (std::size_t i = 0; i < values.size(); ++i) dealt_[bounds_[bucket_[i]] + ranks_[i]] = values[i];
}

void Ranker::rank_crowds() {
  const auto order = sorter_.ascending(crowded_values_);
  const auto bucket_at = [&](std::size_t place) { return bucket_[crowded_[order[place]]]; };
  std::size_t first_in_bucket = 0;
  for_each_tie(crowded_values_, order, [&](std::size_t begin, std::size_t end) {
    if (bucket_at(begin) != bucket_at(first_in_bucket)) first_in_bucket = begin;
    const std::size_t twice = 2 * (bounds_[bucket_at(begin)] - first_in_bucket) + begin + end + 1;
    for (std::size_t place = begin; place < end; ++place) ranks_[crowded_[order[place]]] = twice;
  });
}

std::span<const std::uint32_t> Ranker::twice_midranks(std::span<const double> values) {
  deal(values);
  crowded_.clear();
  const std::uint32_t* bounds = bounds_.data();
  const std::uint32_t* buckets = bucket_.data();
  const double* dealt = dealt_.data();
  std::uint32_t* ranks = ranks_.data();
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    const std::uint32_t begin = bounds[buckets[i]];
    const std::uint32_t end = bounds[buckets[i] + 1];
    // A window may run past its bucket, since what follows is larger or missing.
    std::uint32_t twice = 2 * begin + 1 + twice_below(dealt + begin, value);
    if (is_missing(value)) {
      twice = 0;
    } else if (end - begin > kWindow) [[unlikely]] {
      if (end - begin > kMostCounted) {
        crowded_.push_back(i);
        continue;
      }
      for (std::uint32_t at = begin + kWindow; at < end; at += kWindow)
        twice += twice_below(dealt + at, value);
    }
    ranks[i] = twice;
  }
  crowded_values_.resize(crowded_.size());
  std::ranges::transform(crowded_, crowded_values_.begin(), [&](std::uint32_t i) { return values[i]; });
  rank_crowds();
  return ranks_;
}

std::vector<std::uint32_t> ascending_order(std::span<const double> values) {
  Sorter sorter;
  const auto order = sorter.ascending(values);
  return {order.begin(), order.end()};
}

std::vector<double> midranks(std::span<const double> values) {
  std::vector<double> ranks(values.size());
  std::ranges::transform(Ranker().twice_midranks(values), ranks.begin(),
                         [](std::uint32_t twice) { return twice == 0 ? kMissing : twice / 2.0; });
  return ranks;
}

std::vector<double> settle_ties(std::vector<double> values) {
  double tie = kMissing;
  for (const std::uint32_t i : ascending_order(values))
    values[i] = tie = joins(tie, values[i]) ? tie : values[i];
  return values;
}

std::vector<double> ranks_from_strongest(std::span<const double> strength) {
  return ranks_from_strongest(strength, ascending_order(strength));
}

std::vector<double> ranks_from_strongest(std::span<const double> strength,
                                         std::span<const std::uint32_t> order) {
  const auto present = static_cast<double>(order.size());
  std::vector<double> ranks(strength.size(), (present + 1 + static_cast<double>(strength.size())) / 2);
  for (std::size_t begin = 0, end = 0; begin < order.size();) {
    const double tie = strength[order[end++]];
    while (end < order.size() && joins(tie, strength[order[end]])) ++end;
    const double rank = present - static_cast<double>(begin + end - 1) / 2;
    do {
      ranks[order[begin]] = rank;
    } while (++begin < end);
  }
  return ranks;
}

}  // namespace foldrank
