#include "quality/correlation.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "prepare/slices.hpp"
#include "quality/clustering.hpp"

namespace foldrank {
namespace {

/// A variance this small a part of the column's own is what subtraction left of a constant.
constexpr double kRounding = 1e-12;

std::vector<double> highest_with_others(std::span<const double> row, std::size_t self) {
  std::vector<double> others(row.begin(), row.end());
  others[self] = kMissing;
  const auto present = keep_present(others);
  std::vector<double> highest(std::min(kNearest, present.size()));
  std::ranges::partial_sort_copy(present, highest, std::greater{});
  return highest;
}

class Correlator {
 public:
  explicit Correlator(const Matrix& values);
  /// Sets these columns against all that come before them.
  void compute(Slice columns);
  std::vector<double> take_result() { return std::move(result_); }

 private:
  struct Totals {
    double sum = 0;
    double squares = 0;
  };

  std::span<const double> centred(std::size_t column) const;
  /// The totals of one column over the features that the other has too.
  Totals shared_totals(std::size_t column, std::size_t other) const;
  std::size_t shared_count(std::size_t a, std::size_t b) const;
  double correlation(std::size_t a, std::size_t b, double products) const;

  std::size_t features_;
  std::size_t samples_;
  /// Column after column, with 0 where missing, so that one matrix product serves every pair.
  std::vector<double> centred_;
  std::vector<std::vector<std::size_t>> missing_rows_;
  std::vector<bool> is_missing_;
  std::vector<Totals> totals_;
  std::vector<double> result_;
};

Correlator::Correlator(const Matrix& values)
    : features_(values.rows()),
      samples_(values.columns()),
      centred_(features_ * samples_),
      missing_rows_(samples_),
      is_missing_(centred_.size()),
      totals_(samples_),
      result_(samples_ * samples_, kMissing) {
  for_each_column(values, {}, [&](std::size_t j, std::span<const double> column) {
    const double centre = mean(present_values(column));
    for (std::size_t i = 0; i < features_; ++i) {
      if (is_missing(column[i])) {
        missing_rows_[j].push_back(i);
        is_missing_[j * features_ + i] = true;
        continue;
      }
      const double value = column[i] - centre;
      centred_[j * features_ + i] = value;
      totals_[j].sum += value;
      totals_[j].squares += value * value;
    }
  });
}

std::span<const double> Correlator::centred(std::size_t column) const {
  return std::span(centred_).subspan(column * features_, features_);
}

Correlator::Totals Correlator::shared_totals(std::size_t column, std::size_t other) const {
  const auto values = centred(column);
  Totals totals = totals_[column];
  for (const std::size_t row : missing_rows_[other]) {
    totals.sum -= values[row];
    totals.squares -= values[row] * values[row];
  }
  return totals;
}

std::size_t Correlator::shared_count(std::size_t a, std::size_t b) const {
  std::size_t count = features_ - missing_rows_[a].size();
  for (const std::size_t row : missing_rows_[b]) count -= is_missing_[a * features_ + row] ? 0 : 1;
  return count;
}

double Correlator::correlation(std::size_t a, std::size_t b, double products) const {
  const auto count = static_cast<double>(shared_count(a, b));
  if (count < 2) return kMissing;
  const Totals x = shared_totals(a, b);
  const Totals y = shared_totals(b, a);
  const double spread_x = x.squares - x.sum * x.sum / count;
  const double spread_y = y.squares - y.sum * y.sum / count;
  if (spread_x <= kRounding * totals_[a].squares || spread_y <= kRounding * totals_[b].squares)
    return kMissing;
  return std::clamp((products - x.sum * y.sum / count) / std::sqrt(spread_x * spread_y), -1.0, 1.0);
}

void Correlator::compute(Slice columns) {
  const std::size_t end = end_of(columns, samples_);
  if (columns.first >= end) return;
  const auto index = [](std::size_t value) { return static_cast<Eigen::Index>(value); };
  const Eigen::Map<const Eigen::MatrixXd> so_far(centred_.data(), index(features_), index(end));
  const Eigen::MatrixXd products = so_far.transpose() * so_far.rightCols(index(end - columns.first));
  for (std::size_t a = columns.first; a < end; ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      const double r = correlation(a, b, products(index(b), index(a - columns.first)));
      result_.at(a * samples_ + b) = result_.at(b * samples_ + a) = r;
    }
  }
}

Steps<std::vector<double>> pearson(const Matrix& values) {
  constexpr std::size_t kColumnsPerStep = 32;
  const std::size_t samples = values.columns();
  Correlator correlator(values);
  for (std::size_t first = 0; first < samples; first += kColumnsPerStep) {
    co_yield share_done(first * first, samples * samples);
    correlator.compute({first, kColumnsPerStep});
  }
  co_return correlator.take_result();
}

}  // namespace

Steps<SampleCorrelations> correlate_samples(const Matrix& values) {
  const std::size_t samples = values.columns();
  SampleCorrelations found;
  found.values = co_await part(pearson(values), 0, 0.9);
  std::vector<double> distances(found.values.size());
  std::ranges::transform(found.values, distances.begin(), [](double r) { return 1 - r; });
  found.order = (co_await part(cluster(std::move(distances), samples, Linkage::average), 0.9, 1)).order;
  for (std::size_t j = 0; j < samples; ++j) {
    found.nearest.push_back(highest_with_others(std::span(found.values).subspan(j * samples, samples), j));
  }
  co_return found;
}

}  // namespace foldrank
