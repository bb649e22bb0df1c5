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

/// PooledMoments in the making.
struct Pool {
  std::vector<double> count, mean, variance, df;
};

/// Two rows at a time, so every column has room for one more than `end`.
FOLDRANK_HOT void pool(std::span<const Moments> groups, std::span<const double> weights, std::size_t begin,
                       std::size_t end, Pool& pooled) {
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

  SharedColumn total() const { return sum_of(&GroupColumns::mean, true); }

  SharedColumn mean() const {
    if (members_.empty()) return all_.pooled.mean;
    double share = 0;
    for (const auto& [level, size] : members_) share += size;
    SharedColumn sums = total();
    if (share == 1) return sums;
    return tabulate(features(), [&](std::size_t i) { return sums[i] / share; });
  }

  SharedColumn count() const {
    if (members_.empty()) return all_.pooled.count;
    return sum_of(&GroupColumns::count, false);
  }

  SharedColumn variance() const {
    if (members_.size() != 1) return std::vector(features(), kMissing);
    const GroupColumns& group = all_.groups[members_.front().first];
    if (group.variance) return *group.variance;
    return group.variance.emplace(
        tabulate(features(), [count = group.count.data(), squares = group.squares.data()](std::size_t i) {
          const double variance = squares[i] / (count[i] - 1);
          return count[i] > 1 ? variance : kMissing;
        }));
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
  SharedColumn sum_of(SharedColumn GroupColumns::* column, bool weighted) const {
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
  Pool all;
  for (auto* column : {&all.count, &all.mean, &all.variance, &all.df}) column->resize(matrix.rows() + 1);
  const auto on_rows = [&](std::span<const Moments> moments, std::size_t begin, std::size_t end) {
    pool(moments, weights, begin, end, all);
    if (follow) follow(std::span(all.count).first(end));
  };
  for (Moments& group : group_moments(matrix, columns_by_level(design.group), 0, matrix.rows(), on_rows))
    groups.push_back({std::move(group.count), std::move(group.mean), std::move(group.squares)});
  for (auto* column : {&all.count, &all.mean, &all.variance, &all.df}) column->pop_back();
  pooled = {std::move(all.count), std::move(all.mean), std::move(all.variance), std::move(all.df)};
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
  std::vector<double> estimates = *b.total();
  add_multiple(estimates, -1.0, a.total());
  std::vector<double> errors(estimates.size());
  a.add_unscaled_variance(errors);
  b.add_unscaled_variance(errors);
  const std::span<const double> means = pooled.mean;
  for (std::size_t i = 0; i < estimates.size(); ++i) {
    const double se = std::sqrt(errors[i]);
    const double estimate = estimates[i];
    errors[i] = is_missing(estimate) ? kMissing : se;
    estimates[i] = std::abs(estimate) <= kRoundingShare * std::abs(means[i]) ? 0 : estimate;
  }
  effect.estimate = std::move(estimates);
  effect.unscaled_se = std::move(errors);
  effect.variance = pooled.variance;
  effect.df = pooled.df;
}

}  // namespace foldrank
