#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/missing.hpp"
#include "methods/method.hpp"
#include "numeric/random.hpp"

namespace foldrank {

using Values = std::vector<double>;
using Columns = std::vector<std::size_t>;

/// One character a sample, which names its level; '-' for none. Levels are in alphabetical order.
inline Factor factor(std::string name, std::string_view samples) {
  std::string levels(samples);
  std::erase(levels, '-');
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  Factor result{std::move(name), {}, {}};
  for (const char level : levels) result.levels.emplace_back(1, level);
  for (const char level : samples) result.codes.push_back(static_cast<std::int32_t>(levels.find(level)));
  return result;
}

inline Design groups(std::string_view samples) { return {.group = factor("group", samples)}; }

inline Design paired(std::string_view samples, std::string_view pairs) {
  return {.group = factor("group", samples), .pair = factor("patient", pairs)};
}

inline Design batched(std::string_view samples, std::string_view batches) {
  return {.group = factor("group", samples), .batches = {factor("run", batches)}};
}

/// No feature differs between groups. Each has its own level and variance.
inline Matrix noise(std::size_t features, std::size_t samples, double missing = 0) {
  Random random(1);
  Matrix matrix(features, samples);
  for (std::size_t i = 0; i < features; ++i) {
    const double level = 4 + 8 * random.uniform();
    const double sd = 0.3 * std::sqrt(5 / random.chi_squared(5));
    for (double& value : matrix.row(i))
      value = random.uniform() < missing ? kMissing : level + sd * random.normal();
  }
  return matrix;
}

/// Gives every feature a large effect of its own for each pair, batch and covariate.
inline void add_nuisance_effects(Matrix& matrix, const Design& design, double sd) {
  Random random(2);
  std::vector<Factor> factors = design.batches;
  if (design.pair) factors.push_back(*design.pair);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (const Factor& each : factors) {
      for (const Columns& columns : columns_by_level(each)) {
        const double shift = sd * random.normal();
        for (const std::size_t j : columns) matrix.row(i)[j] += shift;
      }
    }
    for (const Covariate& covariate : design.covariates) {
      const double slope = sd * random.normal();
      for (std::size_t j = 0; j < matrix.columns(); ++j) matrix.row(i)[j] += slope * covariate.values[j];
    }
  }
}

/// The second group against the first.
inline Model model_of(const Matrix& matrix, const Design& design, Values library_sizes = {}) {
  return {LinearFit(matrix, design, std::move(library_sizes)), {{difference(design, {0, 1})}}};
}

inline Scores score(const Model& model, std::string_view id) { return score_method(id, {model}); }

inline void expect_close(const Values& actual, const Values& expected, double tolerance = 1e-10) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i] || (is_missing(actual[i]) && is_missing(expected[i]))) continue;
    ASSERT_NEAR(actual[i], expected[i], tolerance * std::max(1.0, std::abs(actual[i]))) << "at " << i;
  }
}

}  // namespace foldrank
