#include "model/design.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace foldrank {

std::vector<std::size_t> columns_of(const Factor& factor, std::size_t level) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < factor.codes.size(); ++column) {
    if (std::cmp_equal(factor.codes[column], level)) columns.push_back(column);
  }
  return columns;
}

std::vector<std::size_t> columns_with_level(const Factor& factor) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < factor.codes.size(); ++column) {
    if (factor.codes[column] >= 0) columns.push_back(column);
  }
  return columns;
}

std::vector<std::vector<std::size_t>> columns_by_level(const Factor& factor) {
  std::vector<std::vector<std::size_t>> columns(factor.levels.size());
  for (std::size_t column = 0; column < factor.codes.size(); ++column) {
    if (factor.codes[column] >= 0) columns[factor.codes[column]].push_back(column);
  }
  return columns;
}

bool is_unadjusted(const Design& design) {
  if (design.pair || design.subject || design.trend || !design.batches.empty() || !design.covariates.empty())
    return false;
  return !design.weights || std::ranges::all_of(columns_by_level(design.group), [&](const auto& columns) {
    const std::vector<double>& weights = *design.weights;
    return std::ranges::all_of(columns, [&](std::size_t j) { return weights[j] == weights[columns[0]]; });
  });
}

Design without_unadjustable_samples(Design design) {
  for (std::size_t j = 0; j < design.group.codes.size(); ++j) {
    const auto is_measured = [&](const Covariate& each) { return std::isfinite(each.values[j]); };
    const bool known =
        std::ranges::all_of(design.batches, [&](const Factor& batch) { return batch.codes[j] >= 0; }) &&
        std::ranges::all_of(design.covariates, is_measured) && (!design.trend || is_measured(*design.trend));
    if (!known) design.group.codes[j] = -1;
  }
  return design;
}

}  // namespace foldrank
