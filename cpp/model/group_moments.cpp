#include "model/group_moments.hpp"

#include <algorithm>
#include <cmath>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

/// GroupSummary in one pass. Deviations are taken from one of the values, which bounds the cancellation. The
/// sum is compensated, so that the mean does not depend on the order of the samples and equal means tie.
class Accumulator {
 public:
  explicit Accumulator(double origin) : origin_(origin) {}

  void add(Lanes values) {
    const LaneMask present = values == values;  // NOLINT(misc-redundant-expression): false for NaN
    const Lanes value = where(present, values);
    const Lanes deviation = where(present, values - origin_);
    const Lanes sum = sum_ + value;
    const Lanes taken = sum - sum_;
    error_ += (sum_ - (sum - taken)) + (value - taken);
    sum_ = sum;
    count_ -= present;
    deviations_ += deviation;
    squares_ += deviation * deviation;
  }

  GroupSummary moments() const {
    const auto count = static_cast<double>(count_[0] + count_[1]);
    if (total(squares_) == 0) return {count, origin_, 0};
    Sum sum;
    sum += sum_[0];
    sum += sum_[1];
    sum += total(error_);
    return {count, sum.value() / count, total(squares_) - total(deviations_) * total(deviations_) / count};
  }

 private:
  double origin_;
  LaneMask count_{};
  Lanes sum_{}, error_{}, deviations_{}, squares_{};
};

}  // namespace

FOLDRANK_HOT GroupSummary moments_of(std::span<const double> row, std::span<const std::size_t> columns) {
  const auto first = std::ranges::find_if(columns, [&](std::size_t j) { return !is_missing(row[j]); });
  if (first == columns.end()) return {0, kMissing, 0};
  Accumulator accumulator(row[*first]);
  std::size_t i = 0;
  for (; i + 1 < columns.size(); i += 2) accumulator.add(Lanes{row[columns[i]], row[columns[i + 1]]});
  if (i < columns.size()) accumulator.add(Lanes{row[columns[i]], kMissing});
  return accumulator.moments();
}

GroupMoments::GroupMoments(const Matrix& matrix, const Factor& group) : levels_(group.levels.size()) {
  const auto columns = columns_by_level(group);
  moments_.reserve(matrix.rows() * levels_);
  for (std::size_t feature = 0; feature < matrix.rows(); ++feature) {
    for (const auto& level : columns) moments_.push_back(moments_of(matrix.row(feature), level));
  }
}

}  // namespace foldrank
