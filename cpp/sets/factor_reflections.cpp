// Let q_j be the orthonormal columns and σ_j the signs that the reflections choose. What they make of a
// residual is what Gauss's elimination by the columns q_j + σ_j·e_j leaves of it (Ballard et al. 2015, on
// reconstructing Householder vectors). Here q_j sets a level's mean against that of all later levels, so
// taking a multiple of each column from the next leaves just the difference of two levels' means.
#include "sets/factor_reflections.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "numeric/dot.hpp"
#include "numeric/summary.hpp"

namespace foldrank {

FactorReflections::FactorReflections(Blocks levels)
    : levels_(std::move(levels)), members_(levels_), starts_(levels_.count), work_(levels_.count) {}

/// By the first so many columns of L.
FOLDRANK_HOT void FactorReflections::eliminate(std::span<double> values, std::size_t columns) {
  for (std::size_t k = 0; k < columns; ++k) {
    if (values[k] != 0) add_multiple(values.subspan(k + 1), -values[k], column(k).subspan(k + 1));
  }
}

void FactorReflections::decompose(std::vector<double> intercept) {
  const std::size_t count = levels_.count;
  intercept_ = std::move(intercept);
  weights_.assign(count, 0);
  for (std::size_t i = 0; i < intercept_.size(); ++i)
    weights_[levels_.of_sample[i]] += intercept_[i] * intercept_[i];
  factors_.assign(count * count, 0);
  const auto add_mean = [&](std::span<double> values, std::size_t level, double sign) {
    for (const std::size_t i : members_[level]) {
      if (i < count) values[i] = sign * intercept_[i] / weights_[level];
    }
  };
  total_ = sum(weights_);
  double later = total_;
  double taken = 0;  // The multiple of the last column that is taken from this one, times its sign.
  for (std::size_t j = 0; j < count; ++j) {
    const std::span<double> values = column(j);
    double length = 1 / std::sqrt(total_);
    double multiple = length;
    if (j == 0) {
      for (std::size_t i = 0; i < count; ++i) values[i] = -intercept_[i] / total_;
    } else {
      add_mean(values, j - 1, 1);
      if (j > 1) add_mean(values, j - 2, -1);
      values[j - 1] -= taken;
      const double own = weights_[j - 1];
      const double before = std::exchange(later, later - own);
      multiple = std::sqrt(1 / own + 1 / later);
      length = multiple * later / before;
    }
    starts_[j] = 0;
    while (starts_[j] < j && values[starts_[j]] == 0) ++starts_[j];
    eliminate(values, j);
    const double sign = sign_of_pivot(values[j], length);
    values[j] += sign * length;
    taken = sign * multiple;
    const double scale = 1 / values[j];
    for (double& value : values.subspan(j + 1)) value *= scale;
  }
}

FOLDRANK_HOT std::span<double> FactorReflections::reflect(std::span<double> values) {
  const std::size_t count = levels_.count;
  const auto subtract = [&](std::size_t first, double overall, std::span<const double> by_level) {
    for (std::size_t i = first; i < values.size(); ++i)
      values[i] -= (overall + by_level[levels_.of_sample[i]]) * intercept_[i];
  };
  std::ranges::fill(work_, 0);
  for (std::size_t i = 0; i < values.size(); ++i) work_[levels_.of_sample[i]] += intercept_[i] * values[i];
  for (std::size_t level = 0; level < count; ++level) work_[level] /= weights_[level];
  subtract(0, 0, work_);

  const std::span<double> top = values.first(count);
  eliminate(top, count);
  for (std::size_t j = count; j-- > 0;) {
    top[j] /= column(j)[j];
    const std::size_t above = j - starts_[j];
    add_multiple(top.subspan(starts_[j], above), -top[j], column(j).subspan(starts_[j], above));
  }
  const auto solved = [&](std::size_t j) { return j < count ? top[j] : 0; };
  for (std::size_t level = 0; level < count; ++level)
    work_[level] = (solved(level + 1) - solved(level + 2)) / weights_[level];
  subtract(count, -top[0] / total_, work_);
  return values.subspan(count);
}

}  // namespace foldrank
