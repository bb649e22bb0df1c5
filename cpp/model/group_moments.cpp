#include "model/group_moments.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/rounding.hpp"
#include "numeric/pack.hpp"

namespace foldrank {
namespace {

/// Times the size of a value, this is far above any sum of them.
constexpr double kHeadroom = 0x1p26;
/// Few enough to stay in the cache until they are used.
constexpr std::size_t kFetchedCells = 4096;

double first_present(const double* row, std::span<const std::size_t> columns) {
  const auto first = std::ranges::find_if(columns, [&](std::size_t j) { return !is_missing(row[j]); });
  return first == columns.end() ? kMissing : row[*first];
}

/// Two features in one pass, one in each lane; false if either lacks a value. Without `kGaps` it is quicker,
/// and of use only if neither does. Deviations are taken from one of the values, which bounds the
/// cancellation. The sum starts far above the values, so that what each addition rounds away is easily kept
/// (Dekker 1971). The mean then does not depend on the order of the samples, and equal means tie.
template <bool kGaps>
bool record(const double* upper, const double* lower, std::span<const std::size_t> columns, Moments& moments,
            std::size_t feature) {
  const Lanes origin{first_present(upper, columns), first_present(lower, columns)};
  const Lanes start = kHeadroom * (1 + where(magnitude(origin) < 1e290, magnitude(origin)));
  const auto size = static_cast<double>(columns.size());
  Lanes sum = start, error{}, squares{};
  LaneMask counts{};
#pragma clang loop unroll_count(2)
  for (const std::size_t j : columns) {
    Lanes value{upper[j], lower[j]};
    Lanes deviation = value - origin;
    if constexpr (kGaps) {
      const LaneMask present = is_present(value);
      value = where(present, value);
      deviation = where(present, deviation);
      counts -= present;
    }
    const Lanes next = sum + value;
    error += value - (next - sum);
    sum = next;
    squares += deviation * deviation;
  }
  const Lanes count = kGaps ? __builtin_convertvector(counts, Lanes) : Lanes{size, size};
  sum -= start;
  // Each half of the origin is short enough for its multiple to be exact.
  const Lanes high = (origin + start) - start;
  const Lanes deviations = (sum - count * high) + (error - count * (origin - high));
  const LaneMask varies = squares != 0;
  const Lanes mean = varies ? (sum + where(magnitude(sum) < HUGE_VAL, error)) / count : origin;
  store_lanes(count, &moments.count[feature]);
  store_lanes(mean, &moments.mean[feature]);
  // Values that were equal as written, such as ΔCt, can come apart in preparation.
  const Lanes rounding = kRoundingShare * origin;
  store_lanes(where(squares > count * rounding * rounding, squares - deviations * deviations / count),
              &moments.squares[feature]);
  return kGaps ? total(count) == 2 * size : !is_missing(total(sum));
}

/// The rows from `begin` to `end`, of which row `first` is the first in `moments`. An odd last row fills both
/// lanes. Gaps mostly follow gaps, so after one the quicker way is not tried.
FOLDRANK_HOT void record_rows(const Matrix& matrix, std::size_t first, std::size_t begin, std::size_t end,
                              std::span<const std::vector<std::size_t>> groups, std::span<Moments> moments) {
  for (std::size_t i = begin; i < end; ++i) fetch(matrix.row(i));
  bool had_gaps = false;
  for (std::size_t i = begin; i < end; i += 2) {
    const double* upper = matrix.row(i).data();
    const double* lower = matrix.row(std::min(i + 1, end - 1)).data();
    bool has_gaps = false;
    for (std::size_t level = 0; level < groups.size(); ++level) {
      if (!had_gaps && !has_gaps && record<false>(upper, lower, groups[level], moments[level], i - first))
        continue;
      has_gaps |= !record<true>(upper, lower, groups[level], moments[level], i - first);
    }
    had_gaps = has_gaps;
  }
}

}  // namespace

std::vector<Moments> group_moments(const Matrix& matrix, std::span<const std::vector<std::size_t>> groups,
                                   std::size_t first, std::size_t end, const OnRows& on_rows) {
  const std::size_t rows = std::max(std::min(end, matrix.rows()), first) - first;
  std::vector<Moments> moments(groups.size());
  const auto resize = [&](std::size_t size) {
    for (Moments& group : moments) {
      for (auto* column : {&group.count, &group.mean, &group.squares}) column->resize(size);
    }
  };
  const std::size_t together = Pack::kSize * (1 + kFetchedCells / Pack::kSize / (matrix.columns() + 1));
  resize(rows + 1);
  for (std::size_t i = 0; i < rows; i += together) {
    const std::size_t stop = std::min(i + together, rows);
    record_rows(matrix, first, first + i, first + stop, groups, moments);
    if (on_rows) on_rows(moments, i, stop);
  }
  resize(rows);
  return moments;
}

Moments row_moments(const Matrix& matrix, std::size_t first, std::size_t end) {
  std::vector<std::size_t> columns(matrix.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return std::move(group_moments(matrix, {&columns, 1}, first, end).front());
}

}  // namespace foldrank
