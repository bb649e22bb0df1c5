#include "model/group_effect.hpp"

#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/rounding.hpp"
#include "numeric/dot.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

std::vector<double> weights_by_level(const Design& design) {
  std::vector<double> weights(design.group.levels.size(), 1);
  if (!design.weights) return weights;
  for (const std::size_t column : columns_with_level(design.group))
    weights[design.group.codes[column]] = (*design.weights)[column];
  return weights;
}

/// Two rows at a time, so every column has room for one more than `end`.
FOLDRANK_HOT void pool(std::span<const Moments> groups, std::span<const double> weights, std::size_t begin,
                       std::size_t end, PooledMoments& pooled) {
  for (std::size_t i = begin; i < end; i += 2) {
    Lanes counts{}, totals{}, squares{}, df{};
    for (std::size_t level = 0; level < groups.size(); ++level) {
      const Lanes count = load_lanes(&groups[level].count[i]);
      counts += count;
      totals += where(count > 0, count * load_lanes(&groups[level].mean[i]));
      squares += weights[level] * load_lanes(&groups[level].squares[i]);
      df += where(count > 0, count - 1);
    }
    store_lanes(counts, &pooled.count[i]);
    store_lanes(counts > 0 ? totals / counts : Lanes{kMissing, kMissing}, &pooled.mean[i]);
    store_lanes(df > 0 ? squares / df : Lanes{kMissing, kMissing}, &pooled.variance[i]);
    store_lanes(df, &pooled.df[i]);
  }
}

/// The groups that a contrast adds (for a `sign` of 1) or subtracts (−1), each with the size of its weight.
class Side {
 public:
  Side(const GroupMeans& all, const Contrast& contrast, double sign) : all_(all) {
    for (std::size_t level = 0; level < all.groups.size(); ++level) {
      if (sign * contrast[level] > 0) members_.emplace_back(level, sign * contrast[level]);
    }
  }

  std::vector<double> total() const { return sum_of(&Moments::mean, true); }

  std::vector<double> mean() const {
    if (members_.empty()) return all_.pooled.mean;
    double share = 0;
    for (const auto& [level, size] : members_) share += size;
    std::vector<double> means = total();
    if (share == 1) return means;
    for (double& mean : means) mean /= share;
    return means;
  }

  std::vector<double> count() const {
    if (members_.empty()) return all_.pooled.count;
    return sum_of(&Moments::count, false);
  }

  std::vector<double> variance() const {
    if (members_.size() != 1) return std::vector(features(), kMissing);
    const Moments& group = all_.groups[members_.front().first];
    return tabulate(features(), [count = group.count.data(), squares = group.squares.data()](std::size_t i) {
      const double variance = squares[i] / (count[i] - 1);
      return count[i] > 1 ? variance : kMissing;
    });
  }

  void add_unscaled_variance(std::span<double> variances) const {
    for (const auto& [level, size] : members_) {
      const std::span<const double> count = all_.groups[level].count;
      const double square = size * size;
      const double weight = all_.weights[level];
      for (std::size_t i = 0; i < count.size(); ++i) variances[i] += square / (weight * count[i]);
    }
  }

 private:
  std::vector<double> sum_of(std::vector<double> Moments::* column, bool weighted) const {
    if (members_.size() == 1 && members_.front().second == 1)
      return all_.groups[members_.front().first].*column;
    std::vector<double> sums(features());
    for (const auto& [level, size] : members_)
      add_multiple(sums, weighted ? size : 1, all_.groups[level].*column);
    return sums;
  }

  std::size_t features() const { return all_.pooled.mean.size(); }

  const GroupMeans& all_;
  std::vector<std::pair<std::size_t, double>> members_;
};

}  // namespace

GroupMeans::GroupMeans(const Matrix& matrix, const Design& design,
                       const std::function<void(std::span<const double>)>& follow)
    : weights(weights_by_level(design)) {
  const auto columns = {&pooled.count, &pooled.mean, &pooled.variance, &pooled.df};
  for (std::vector<double>* column : columns) column->resize(matrix.rows() + 1);
  groups = group_moments(matrix, columns_by_level(design.group), 0, matrix.rows(),
                         [&](std::span<const Moments> moments, std::size_t begin, std::size_t end) {
                           pool(moments, weights, begin, end, pooled);
                           if (follow) follow(std::span(pooled.count).first(end));
                         });
  for (std::vector<double>* column : columns) column->pop_back();
}

Effect GroupMeans::sides(const Contrast& contrast) const {
  const Side a(*this, contrast, -1);
  const Side b(*this, contrast, 1);
  return {.average = pooled.mean,
          .mean_a = a.mean(),
          .mean_b = b.mean(),
          .variance_a = a.variance(),
          .variance_b = b.variance(),
          .count_a = a.count(),
          .count_b = b.count()};
}

void GroupMeans::answer(const Contrast& contrast, Effect& effect) const {
  const Side a(*this, contrast, -1);
  const Side b(*this, contrast, 1);
  effect.estimate = b.total();
  add_multiple(effect.estimate, -1.0, a.total());
  effect.unscaled_se.assign(effect.estimate.size(), 0);
  a.add_unscaled_variance(effect.unscaled_se);
  b.add_unscaled_variance(effect.unscaled_se);
  for (std::size_t i = 0; i < effect.estimate.size(); ++i) {
    const double se = std::sqrt(effect.unscaled_se[i]);
    effect.unscaled_se[i] = is_missing(effect.estimate[i]) ? kMissing : se;
    const double estimate = effect.estimate[i];
    effect.estimate[i] = std::abs(estimate) <= kRoundingShare * std::abs(pooled.mean[i]) ? 0 : estimate;
  }
  effect.variance = pooled.variance;
  effect.df = pooled.df;
}

}  // namespace foldrank
