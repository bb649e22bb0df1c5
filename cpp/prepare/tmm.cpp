#include "prepare/tmm.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "base/hot.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr double kRatioTrim = 0.3;
constexpr double kAbundanceTrim = 0.05;
constexpr double kNoDifference = 1e-6;

/// Compares one library after another with the reference, reusing its buffers.
class TrimmedMean {
 public:
  TrimmedMean(std::vector<double> reference, double size) : reference_(std::move(reference)), size_(size) {
    for (const double count : reference_) {
      log_share_.push_back(std::log2(count / size_));
      reference_variance_.push_back((size_ - count) / size_ / count);
    }
  }

  FOLDRANK_HOT double log_ratio(std::span<const double> counts, double size) {
    collect(counts, size);
    if (std::ranges::all_of(ratio_, [](double ratio) { return std::abs(ratio) < kNoDifference; })) return 0;
    trimmed_.assign(ratio_.size(), 0);
    trim(ratio_, kRatioTrim);
    trim(abundance_, kAbundanceTrim);
    Sum weighted;
    Sum weights;
    for (std::size_t i = 0; i < ratio_.size(); ++i) {
      if (trimmed_[i] != 0) continue;
      weighted += ratio_[i] / variance_[i];
      weights += 1 / variance_[i];
    }
    const double result = weighted.value() / weights.value();
    return std::isfinite(result) ? result : 0;
  }

 private:
  FOLDRANK_HOT void collect(std::span<const double> counts, double size) {
    ratio_.clear();
    abundance_.clear();
    variance_.clear();
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double count = counts[i];
      const double other = reference_[i];
      const bool in_both = count > 0 && other > 0;
      if (!in_both) continue;
      // Small counts tie often, and the last bit decides which: these keep edgeR's order of operations.
      ratio_.push_back(std::log2((count / size) / (other / size_)));
      abundance_.push_back((std::log2(count / size) + log_share_[i]) / 2);
      variance_.push_back((size - count) / size / count + reference_variance_[i]);
    }
  }

  /// Marks the values whose midrank lies within `fraction` of either end.
  FOLDRANK_HOT void trim(std::span<const double> values, double fraction) {
    const auto items = sorter_.sort(values);
    const std::size_t count = items.size();
    if (count == 0) return;
    const auto cut = static_cast<std::size_t>(static_cast<double>(count) * fraction);
    // Only the tie that holds the first value past a cut can lie on both sides of it.
    const auto tie_at = [&](std::size_t place) {
      const auto tie = std::ranges::equal_range(items, items[place].key, {}, &Sorter::Item::key);
      return std::pair<std::size_t, std::size_t>(tie.begin() - items.begin(), tie.end() - items.begin());
    };
    const auto [low, past_low] = tie_at(cut);
    const auto [high, past_high] = tie_at(count - 1 - cut);
    const auto mark = [&](std::span<const Sorter::Item> some) {
      for (const Sorter::Item& item : some) trimmed_[item.index] = 1;
    };
    mark(items.first(low + past_low + 1 >= 2 * (cut + 1) ? low : past_low));
    mark(items.subspan(high + past_high + 1 <= 2 * (count - cut) ? past_high : high));
  }

  std::vector<double> reference_;
  double size_;
  std::vector<double> log_share_;
  std::vector<double> reference_variance_;
  std::vector<double> ratio_;
  std::vector<double> abundance_;
  std::vector<double> variance_;
  std::vector<std::uint8_t> trimmed_;
  Sorter sorter_;
};

/// For libraries so sparse that most upper quartiles are 0.
std::size_t broadest_library(const Matrix& counts) {
  std::vector<double> breadth(counts.columns());
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    const auto row = counts.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) breadth[j] += row[j] > 0 ? std::sqrt(row[j]) : 0;
  }
  return static_cast<std::size_t>(std::ranges::max_element(breadth) - breadth.begin());
}

}  // namespace

std::vector<std::size_t> counted_rows(const Matrix& counts) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    if (std::ranges::any_of(counts.row(i), [](double count) { return count > 0; })) rows.push_back(i);
  }
  return rows;
}

std::vector<double> upper_quartiles(const Matrix& counts, Slice columns, std::span<const std::size_t> rows) {
  require_rows(counts, rows);
  std::vector<double> quartiles;
  std::vector<double> chosen(rows.size());
  for_each_column(counts, columns, [&](std::size_t, std::span<const double> column) {
    std::ranges::transform(rows, chosen.begin(), [&](std::size_t row) { return column[row]; });
    quartiles.push_back(quantile_in_place(keep_present(chosen), 0.75));
  });
  return quartiles;
}

std::size_t typical_library(const Matrix& counts, std::span<const double> sizes,
                            std::span<const double> quartiles) {
  if (sizes.size() != quartiles.size()) throw std::invalid_argument("The quartiles do not fit the sizes");
  std::vector<double> shares(sizes.size());
  std::ranges::transform(quartiles, sizes, shares.begin(), std::divides{});
  if (median(shares) < 1e-20) return broadest_library(counts);
  const double centre = mean(shares);
  const auto nearest = std::ranges::min_element(shares, {}, [&](double x) { return std::abs(x - centre); });
  return static_cast<std::size_t>(nearest - shares.begin());
}

TmmReference pooled_reference(const Matrix& counts, std::span<const double> sizes) {
  TmmReference reference{.counts = {}, .size = mean(sizes)};
  std::vector<double> shares(sizes.size());
  for (std::size_t i = 0; i < counts.rows(); ++i) {
    std::ranges::transform(counts.row(i), sizes, shares.begin(), std::divides{});
    reference.counts.push_back(mean(keep_present(shares)) * reference.size);
  }
  return reference;
}

std::vector<double> tmm_log_ratios(const Matrix& counts, Slice columns, std::span<const double> sizes,
                                   const TmmReference& reference) {
  if (sizes.size() != counts.columns() || reference.counts.size() != counts.rows()) {
    throw std::invalid_argument("The library sizes do not fit the counts");
  }
  TrimmedMean comparison(reference.counts, reference.size);
  std::vector<double> ratios;
  for_each_column(counts, columns, [&](std::size_t j, std::span<const double> column) {
    ratios.push_back(comparison.log_ratio(column, sizes[j]));
  });
  return ratios;
}

}  // namespace foldrank
