#include "sets/reflections.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <utility>

#include "model/linear_model.hpp"
#include "numeric/dot.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Column = std::vector<double>;

/// The levels in the order of their columns, and last the one that has none. A sample with no level has its
/// own.
Blocks in_column_order(const Factor& factor, const std::vector<std::size_t>& samples) {
  const auto keys = tabulate(samples.size(), [&](std::size_t i) {
    const std::int32_t code = factor.codes[samples[i]];
    if (code < 0) return static_cast<double>(factor.levels.size() + i);
    return code > 0 ? code : HUGE_VAL;
  });
  const std::set<double> present(keys.begin(), keys.end());
  const std::vector<double> order(present.begin(), present.end());
  Blocks blocks{{}, order.size()};
  for (const double key : keys)
    blocks.of_sample.push_back(std::ranges::lower_bound(order, key) - order.begin());
  return blocks;
}

/// Whitening must keep the first one's levels apart, so where it would not, the first has just one level.
std::vector<Blocks> factors_of(const Model& model) {
  const Design& design = model.design();
  const Terms& terms = model.fit().linear_model().terms();
  std::vector<Blocks> factors;
  if (design.pair) factors.push_back(in_column_order(*design.pair, terms.columns));
  for (const Factor& batch : design.batches) factors.push_back(in_column_order(batch, terms.columns));
  if (factors.empty() || (terms.correlation != 0 && !holds_whole(factors.front(), terms.blocks)))
    factors.insert(factors.begin(), {std::vector<std::size_t>(terms.columns.size()), 1});
  return factors;
}

/// The model matrix after its first factor. Some columns may be redundant.
std::vector<Column> later_columns(const Model& model) {
  const Design& design = model.design();
  const std::vector<std::size_t>& samples = model.columns();
  const auto column = [&](auto value) {
    return tabulate(samples.size(), [&](std::size_t i) { return static_cast<double>(value(samples[i])); });
  };
  std::vector<Column> matrix;
  const std::vector<Blocks> factors = factors_of(model);
  for (const Blocks& factor : std::span(factors).subspan(1)) {
    for (std::size_t level = 0; level + 1 < factor.count; ++level)
      matrix.push_back(tabulate(samples.size(), [&](std::size_t i) { return factor.of_sample[i] == level; }));
  }
  for (const Covariate& covariate : design.covariates)
    matrix.push_back(column([&](std::size_t sample) { return covariate.values[sample]; }));

  const Contrast& contrast = model.question().contrasts.front();
  const auto term = [&](std::size_t k) {
    if (k < design.group.levels.size() || !design.trend)
      return column([&](std::size_t sample) { return std::cmp_equal(design.group.codes[sample], k); });
    return column([&](std::size_t sample) { return design.trend->values[sample]; });
  };
  std::size_t last = contrast.size() - 1;
  while (contrast[last] == 0) --last;
  const Column asked = term(last);
  for (const bool weighed : {false, true}) {
    for (std::size_t k = 0; k < contrast.size(); ++k) {
      if (k == last || (contrast[k] != 0) != weighed) continue;
      Column& other = matrix.emplace_back(term(k));
      for (std::size_t i = 0; i < other.size(); ++i) other[i] -= contrast[k] / contrast[last] * asked[i];
    }
  }
  matrix.push_back(asked);
  return matrix;
}

}  // namespace

Reflections::Reflections(const Model& model)
    : terms_(&model.fit().linear_model().terms()),
      first_factor_(factors_of(model).front()),
      columns_(later_columns(model)) {
  decompose({});
  std::erase_if(columns_, [&, k = 0](const Column&) mutable -> bool { return is_redundant_[k++]; });
}

void Reflections::decompose(std::span<const double> weights) {
  root_weights_ = tabulate(terms_->weights.size(), [&](std::size_t i) {
    return std::sqrt(terms_->weights[i] * (weights.empty() ? 1 : weights[i]));
  });
  Column intercept(root_weights_.size(), 1);
  whiten(intercept);
  first_factor_.decompose(std::move(intercept));
  mirrors_.clear();
  is_redundant_.clear();
  for (Column column : columns_) {
    whiten(column);
    const double whole = dot(column, column);
    const std::span<double> rest = reflect(column);
    const double squares = dot(rest, rest);
    is_redundant_.push_back(squares <= 1e-14 * whole);
    if (is_redundant_.back()) continue;
    const double scale = sign_of_pivot(rest[0], std::sqrt(squares)) / std::sqrt(squares);
    for (double& value : rest) value *= scale;
    rest[0] += 1;
    mirrors_.emplace_back(rest.begin(), rest.end());
  }
}

std::span<double> Reflections::residual_part(std::span<double> values) {
  whiten(values);
  return reflect(values);
}

/// By Cholesky's factor: each of a subject's samples gives up what the earlier ones predict of it.
void Reflections::whiten(std::span<double> values) const {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= root_weights_[i];
  const double rho = terms_->correlation;
  if (rho == 0) return;
  Column sums(terms_->blocks.count);
  Column counts(terms_->blocks.count);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t subject = terms_->blocks.of_sample[i];
    const double slope = rho / (1 + (counts[subject] - 1) * rho);
    const double surprise = values[i] - slope * sums[subject];
    sums[subject] += values[i];
    values[i] = surprise / std::sqrt(1 - counts[subject]++ * rho * slope);
  }
}

std::span<double> Reflections::reflect(std::span<double> values) {
  values = first_factor_.reflect(values);
  for (const Column& mirror : mirrors_) {
    const double step = -dot(mirror, values) / mirror[0];
    add_multiple(values, step, mirror);
    values = values.subspan(1);
  }
  return values;
}

}  // namespace foldrank
