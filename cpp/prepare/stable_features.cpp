#include "prepare/stable_features.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "prepare/groups.hpp"
#include "prepare/slices.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostPasses = 40;
constexpr double kSettled = 0.002;
constexpr std::size_t kFewestRows = 12;

struct Moments {
  double mean = 0;
  double variance = 0;
};

/// Of a row less the samples' levels. It is missing when half of the values are.
Moments moments_of(std::span<const double> row, std::span<const double> levels) {
  double count = 0;
  double total = 0;
  double squares = 0;
  for (std::size_t j = 0; j < row.size(); ++j) {
    if (is_missing(row[j])) continue;
    const double value = row[j] - levels[j];
    ++count;
    total += value;
    squares += value * value;
  }
  if (count < 2 || 2 * count <= static_cast<double>(row.size())) return {kMissing, kMissing};
  return {total / count, std::max(0.0, squares - total * total / count) / (count - 1)};
}

/// A value at the floor is the same in every sample whatever their levels, and so is a constant row.
std::vector<std::size_t> informative_rows(const Matrix& values) {
  double floor = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (const double value : values.row(i)) floor = std::min(floor, value);
  }
  const std::vector<double> none(values.columns());
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < values.rows(); ++i) {
    const auto row = values.row(i);
    if (moments_of(row, none).variance > 1e-10 && std::ranges::count(row, floor) == 0) rows.push_back(i);
  }
  return rows;
}

struct Concentrated {
  StableFeatures features;
  std::vector<double> levels;
  std::vector<double> variances_before;
  std::vector<double> variances;
};

/// It starts from the values as they are, so where `share` of the features are stable already, it stays
/// there.
Steps<Concentrated> concentrate(const Matrix& values, std::vector<std::size_t> rows, double share) {
  Concentrated fit;
  fit.levels.resize(values.columns());
  fit.variances.resize(rows.size());
  std::vector<double> centres(rows.size());
  const std::size_t stride = next_slice(0, values.columns()).count;
  double moved = rows.empty() ? 0 : 1;
  for (std::size_t pass = 0; pass < kMostPasses && moved > kSettled; ++pass) {
    for (std::size_t k = 0; k < rows.size(); ++k) {
      if (k % stride == 0) co_yield 1 - std::exp2(-static_cast<double>(pass) - share_done(k, rows.size()));
      const Moments moments = moments_of(values.row(rows[k]), fit.levels);
      centres[k] = moments.mean;
      fit.variances[k] = moments.variance;
    }
    if (pass == 0) fit.variances_before = fit.variances;
    // Rounded values tie, and the last bit must not decide between them.
    const double most = quantile(fit.variances, share) * (1 + 1e-8);
    fit.features = {};
    for (std::size_t k = 0; k < rows.size(); ++k) {
      if (fit.variances[k] > most) continue;
      fit.features.rows.push_back(rows[k]);
      fit.features.centres.push_back(centres[k]);
    }
    const std::vector<double> levels = levels_at(values, fit.features);
    moved = 0;
    for (std::size_t j = 0; j < levels.size(); ++j) {
      if (is_missing(levels[j])) continue;
      moved = std::max(moved, std::abs(levels[j] - fit.levels[j]));
      fit.levels[j] = levels[j];
    }
  }
  co_return fit;
}

Matrix spaced_rows(const Matrix& values) {
  const std::size_t most =
      std::clamp<std::size_t>(200'000 / std::max<std::size_t>(values.columns(), 1), 400, 3000);
  Matrix sample(std::min(values.rows(), most), values.columns());
  for (std::size_t i = 0; i < sample.rows(); ++i) {
    std::ranges::copy(values.row(i * (values.rows() / sample.rows())), sample.row(i).begin());
  }
  return sample;
}

/// Of y on x, over the pairs in which y is present.
double slope_of(std::span<const double> x, std::span<const double> y) {
  double count = 0;
  double x_total = 0;
  double y_total = 0;
  double products = 0;
  double squares = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (is_missing(y[i])) continue;
    ++count;
    x_total += x[i];
    y_total += y[i];
    products += x[i] * y[i];
    squares += x[i] * x[i];
  }
  return (products - x_total * y_total / count) / (squares - x_total * x_total / count);
}

/// An offset moves every quartile as far as the level. In normalised data the stablest features, which tend
/// to be the dimmest, may drift while the distribution stays put.
/// An offset on top of such a drift shows as a large shift that all three share.
bool quartiles_follow(const Matrix& values, std::span<const double> levels, bool matters) {
  std::vector<std::vector<double>> quartiles(3);
  for_each_column(values, {}, [&](std::size_t, std::span<double> column) {
    const auto present = keep_present(column);
    for (std::size_t q = 0; q < 3; ++q) {
      quartiles[q].push_back(quantile_in_place(present, static_cast<double>(q + 1) / 4));
    }
  });
  return std::ranges::all_of(quartiles, [&](const std::vector<double>& quartile) {
    const double slope = slope_of(levels, quartile);
    const double shared = slope * std::sqrt(variance(levels));
    return slope < 2 && (slope > 0.75 || (matters && shared > 0.07));
  });
}

/// Whether giving each sample a slope on the features' means takes much from the typical feature's variance.
bool spreads_differ(const Matrix& values, std::span<const std::size_t> rows, const Concentrated& fit) {
  std::vector<double> slopes;
  std::vector<double> stable(fit.features.rows.size());
  for_each_column(values, {}, [&](std::size_t, std::span<double> column) {
    std::ranges::transform(fit.features.rows, stable.begin(), [&](std::size_t row) { return column[row]; });
    const double slope = slope_of(fit.features.centres, stable);
    slopes.push_back(std::isfinite(slope) ? slope : 1);
  });
  const double middle = mean(fit.features.centres);
  std::vector<double> expected(slopes.size());
  std::vector<double> variances;
  for (const std::size_t row : rows) {
    const double height = moments_of(values.row(row), fit.levels).mean - middle;
    for (std::size_t j = 0; j < slopes.size(); ++j) expected[j] = fit.levels[j] + slopes[j] * height;
    variances.push_back(moments_of(values.row(row), expected).variance);
  }
  return std::sqrt(variance(slopes)) > 0.02 && median(fit.variances) > 1.15 * median(variances);
}

}  // namespace

Steps<StableFeatures> stable_features(const Matrix& values) {
  co_return (co_await part(concentrate(values, informative_rows(values), 0.5), 0, 1)).features;
}

std::vector<double> levels_at(const Matrix& values, const StableFeatures& features) {
  require_rows(values, features.rows);
  if (features.centres.size() != features.rows.size()) throw std::invalid_argument("The centres do not fit");
  std::vector<double> levels(values.columns());
  std::vector<double> counts(values.columns());
  for (std::size_t k = 0; k < features.rows.size(); ++k) {
    const auto row = values.row(features.rows[k]);
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (is_missing(row[j])) continue;
      levels[j] += row[j] - features.centres[k];
      ++counts[j];
    }
  }
  std::ranges::transform(levels, counts, levels.begin(), std::divides{});
  return levels;
}

Unevenness judge_unevenness(const Matrix& values, std::span<const int> groups) {
  const Matrix sample = spaced_rows(values);
  const std::vector<std::size_t> rows = informative_rows(sample);
  if (rows.size() < kFewestRows) return {};
  // A quarter of the features that agree as they are outweigh the rest, which may truly have changed.
  const Concentrated fit = concentrate(sample, rows, 0.25).finish();
  const double noise = quantile(fit.variances, 0.2);
  // Several times the variance that levels get from the features' noise alone.
  const double by_chance = 40 * median(fit.variances) / static_cast<double>(rows.size());
  const double least = std::max(0.04 * 0.04, by_chance);
  const double gain = quantile(fit.variances_before, 0.2) / noise;
  const auto [lowest, highest] = std::ranges::minmax(fit.levels);
  return {.in_level = variance(fit.levels) > least && (gain > 2 || quartiles_follow(sample, fit.levels, gain > 1.3)),
          .in_spread = spreads_differ(sample, rows, concentrate(sample, rows, 0.5).finish()),
          .within_groups = compare_groups(fit.levels, groups).variance_within > least,
          .level_range = highest - lowest};
}

}  // namespace foldrank
