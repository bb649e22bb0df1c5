#include "model/linear_model.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/rounding.hpp"
#include "numeric/dot.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// A term is redundant when the others leave less than this fraction of it, as in R's lm.
constexpr double kRankTolerance = 1e-7;
/// The same for a squared length, which is known only to rounding error.
constexpr double kSquaredRankTolerance = 1e-11;
/// A fit that leaves less than this many times the rounding error is done again, on what it left.
constexpr double kNearlyPerfect = 1e7;

auto as_vector(std::span<double> values) { return Eigen::Map<Eigen::VectorXd>(values.data(), values.size()); }

auto as_constant(std::span<const double> values) {
  return Eigen::Map<const Eigen::VectorXd>(values.data(), values.size());
}

/// Takes away the components along the basis's first four directions, which the first `samples` values
/// decide. Together they read and write the direction a quarter as often.
FOLDRANK_HOT void project_out_four(std::span<const double> basis, std::span<double> direction,
                                   std::size_t samples) {
  const std::size_t size = direction.size();
  const std::array others{basis.data(), &basis[size], &basis[2 * size], &basis[3 * size]};
  std::array<Lanes, 4> sums{};
  for (std::size_t i = 0; i + 1 < samples; i += 2) {
    for (std::size_t k = 0; k < 4; ++k) sums[k] += load_lanes(&direction[i]) * load_lanes(others[k] + i);
  }
  std::array<double, 4> along{};
  for (std::size_t k = 0; k < 4; ++k)
    along[k] = total(sums[k]) + (samples % 2 == 0 ? 0 : direction[samples - 1] * others[k][samples - 1]);
  for (std::size_t i = 0; i < size; ++i) {
    direction[i] -= (along[0] * others[0][i] + along[1] * others[1][i]) +
                    (along[2] * others[2][i] + along[3] * others[3][i]);
  }
}

/// Copies `from`, but with 0 wherever the value is missing.
void where_present(std::span<const double> values, std::span<const double> from, std::span<double> to) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double given = from[i];
    to[i] = is_missing(values[i]) ? 0 : given;
  }
}

double variance_of(double squares, double rounding, double df) {
  if (!(df > 0)) return kMissing;
  return squares <= rounding * rounding ? 0 : squares / df;
}

}  // namespace

Solutions::Solutions(std::size_t features, std::size_t coefficient_count)
    : coefficients(coefficient_count, std::vector<double>(features)),
      variance(features),
      df(features),
      rounding(features) {}

LinearModel::LinearModel(Terms terms)
    : terms_(std::move(terms)), in_block_(terms_.blocks), in_nest_(terms_.nests), work_(stride()) {
  complete_.weight = terms_.weights;
  complete_.root_weight =
      tabulate(columns().size(), [&](std::size_t i) { return std::sqrt(terms_.weights[i]); });
  complete_.is_even = std::ranges::all_of(terms_.weights, [](double weight) { return weight == 1; });
  weigh(complete_);
  decompose();
  current_.weight = current_.root_weight = terms_.weights;
}

double LinearModel::unscaled_se(const Contrast& contrast) const {
  return SparseContrast(contrast, terms_.units).unscaled_se(covariance());
}

std::vector<double> LinearModel::influences(const Contrast& contrast) const {
  const std::size_t samples = columns().size();
  auto influence = tabulate(samples, [&](std::size_t i) {
    const std::size_t block = terms_.blocks.of_sample[i];
    if (terms_.role != BlockRole::groups) return 0.0;
    return contrast[block] * complete_.root_weight[i] / complete_.block_weight[block];
  });
  for (std::size_t start = 0; start < complete_.basis.size(); start += stride()) {
    const auto direction = as_constant(std::span(complete_.basis).subspan(start, stride()));
    as_vector(influence) +=
        direction.tail(contrast.size()).dot(as_constant(contrast)) * direction.head(samples);
  }
  return influence;
}

double LinearModel::leverage(std::size_t sample) const {
  const Decomposition& parts = complete_;
  const bool absorbed = terms_.role != BlockRole::subjects;
  double leverage = absorbed ? parts.weight[sample] / parts.block_weight[terms_.blocks.of_sample[sample]] : 0;
  if (terms_.nests.count > 0) leverage += parts.nest_basis[sample] * parts.nest_basis[sample];
  for (std::size_t at = sample; at < parts.basis.size(); at += stride())
    leverage += parts.basis[at] * parts.basis[at];
  return leverage;
}

/// Subtracts each block's weighted mean, which for a group also goes to its coefficient.
template <class Value>
void LinearModel::centre_blocks(const Decomposition& parts, std::span<Value> direction) const {
  const std::span<const double> weights = parts.weight;
  const bool are_groups = terms_.role == BlockRole::groups;
  const bool is_plain = parts.is_even && !are_groups;
  for (std::size_t k = 0, count = terms_.blocks.count; k < count; ++k) {
    const auto samples = in_block_[k];
    if (is_plain && samples.size() == 2) {
      Value& other = direction[samples[1]];
      Value half = direction[samples[0]];
      direction[samples[0]] = half = (half -= other) * 0.5;
      other = half * -1.0;
      continue;
    }
    const Value centre = sum_over(samples, [&](std::size_t i) { return direction[i] * weights[i]; }) *
                         (parts.block_weight[k] > 0 ? 1 / parts.block_weight[k] : 1);
    for (const std::size_t i : samples) direction[i] -= centre;
    if (are_groups) direction[weights.size() + k] -= centre;
  }
}

/// Multiplies by a power of the correlation matrix. A subject's mean is one of its eigenvectors, with the
/// eigenvalue 1 + (m − 1)ρ, and every deviation from that mean has 1 − ρ.
template <class Value>
void LinearModel::shrink_subjects(const Decomposition& parts, std::span<Value> values, double power) const {
  const std::span<const double> weights = parts.weight;
  const double rho = terms_.correlation;
  const auto raise = [&](double value) { return power > 0 ? std::sqrt(value) : 1 / std::sqrt(value); };
  const double within = raise(1 - rho);
  double count = 0;
  double share = 0;
  for (std::size_t k = 0; k < terms_.blocks.count; ++k) {
    if (parts.block_weight[k] != count && parts.block_weight[k] > 0) {
      count = parts.block_weight[k];
      share = (raise(1 + (count - 1) * rho) - within) / count;
    }
    const auto samples = in_block_[k];
    const Value shared =
        sum_over(samples, [&](std::size_t i) { return weights[i] > 0 ? values[i] : Value{}; }) * share;
    for (const std::size_t i : samples) {
      if (weights[i] > 0) (values[i] = values[i] * within) += shared;
    }
  }
}

/// Scales by the root weights, and takes out what the blocks and the nests account for.
template <class Value>
void LinearModel::whiten(const Decomposition& parts, std::span<Value> direction) const {
  const auto values = direction.first(columns().size());
  if (terms_.role != BlockRole::subjects) centre_blocks(parts, direction);
  const std::span<const double> root_weight = parts.root_weight;
  if (!parts.is_even) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = values[i] * root_weight[i];
  }
  if (terms_.correlation != 0) shrink_subjects(parts, values, -0.5);
  const std::span<const double> nest = parts.nest_basis;
  for (std::size_t k = 0; k < terms_.nests.count; ++k) {
    const Value along = sum_over(in_nest_[k], [&](std::size_t i) { return values[i] * nest[i]; });
    for (const std::size_t i : in_nest_[k]) values[i] -= along * nest[i];
  }
}

/// Takes away the component along each direction of the basis.
template <class Value>
void LinearModel::project_out(std::span<const double> basis, std::span<Value> direction) const {
  const std::size_t samples = columns().size();
  std::size_t start = 0;
  if constexpr (std::is_same_v<Value, double>) {
    for (; start + 4 * direction.size() <= basis.size(); start += 4 * direction.size())
      project_out_four(basis.subspan(start), direction, samples);
  }
  for (; start < basis.size(); start += direction.size()) {
    const auto other = basis.subspan(start, direction.size());
    add_multiple(direction, dot(other.first(samples), direction.first(samples)) * -1.0, other);
  }
}

/// Whitening mixes only the samples of one subject, so the nests stay apart and need no orthogonalising.
void LinearModel::decompose_nests(Decomposition& parts) const {
  parts.nest_basis = parts.root_weight;
  const std::span<double> nest = parts.nest_basis;
  shrink_subjects(parts, nest, -0.5);
  for (std::size_t k = 0; k < terms_.nests.count; ++k) {
    const double length = std::sqrt(sum_over(in_nest_[k], [&](std::size_t i) { return nest[i] * nest[i]; }));
    if (length == 0) continue;
    for (const std::size_t i : in_nest_[k]) nest[i] /= length;
    --parts.df;
  }
}

/// Fills in `parts` from its weights and their roots, as if there were no terms but the blocks and the nests.
void LinearModel::weigh(Decomposition& parts) const {
  const bool absorbed = terms_.role != BlockRole::subjects;
  const std::span<const double> weights = parts.weight;
  parts.block_weight.resize(terms_.blocks.count);
  parts.total = parts.df = 0;
  for (std::size_t k = 0; k < terms_.blocks.count; ++k) {
    const Lanes totals = sum_over(in_block_[k], [&](std::size_t i) {
      const Lanes weight{weights[i], weights[i]};
      return where(weight > 0, Lanes{weights[i], 1});
    });
    parts.total += totals[0];
    parts.block_weight[k] = absorbed ? totals[0] : totals[1];
    parts.df += absorbed && totals[1] > 0 ? totals[1] - 1 : totals[1];
  }
  if (terms_.nests.count > 0) decompose_nests(parts);
  std::vector<double>& own = parts.covariance.own;
  own.assign(terms_.role == BlockRole::groups ? terms_.units.size() : 0, 0);
  for (std::size_t k = 0; k < std::min(own.size(), terms_.blocks.count); ++k)
    own[k] = 1 / parts.block_weight[k];
}

/// The complete design's basis, by Gram and Schmidt's method. Terms that others stand for, such as batches
/// that hold whole pairs, are as redundant for every feature, and are dropped.
void LinearModel::decompose() {
  Decomposition& parts = complete_;
  const std::size_t samples = columns().size();
  const double tolerance = kRankTolerance * as_constant(parts.root_weight).maxCoeff();
  auto& [own, shared, aliased] = parts.covariance;
  std::vector<bool> is_redundant;
  const auto length_of_work = [&] { return as_constant(work_).head(samples).norm(); };
  for (std::size_t start = 0; start < terms_.directions.size(); start += stride()) {
    std::copy_n(&terms_.directions[start], stride(), work_.begin());
    whiten<double>(parts, work_);
    const double before = length_of_work();
    project_out<double>(parts.basis, work_);
    // When most of it cancels, what is left has picked up rounding error along the basis.
    double length = length_of_work();
    if (length < before / 8) {
      project_out<double>(parts.basis, work_);
      length = length_of_work();
    }
    is_redundant.push_back(length <= tolerance);
    if (length > tolerance) {
      as_vector(work_) *= 1 / length;
      parts.basis.insert(parts.basis.end(), work_.begin(), work_.end());
    }
    append_unless_zero(length > tolerance ? shared : aliased, std::span(work_).subspan(samples));
  }
  residual_df_ = parts.df - static_cast<double>(std::ranges::count(is_redundant, false));
  std::size_t cell = 0;
  std::erase_if(terms_.directions, [&](double) -> bool { return is_redundant[cell++ / stride()]; });
}

Terms LinearModel::orthogonal_terms() const {
  Terms orthogonal = terms_;
  for (std::size_t start = 0; start < orthogonal.directions.size(); start += stride()) {
    const auto direction = std::span(orthogonal.directions).subspan(start, stride());
    if (indicator_height(direction.first(columns().size())) != 0) continue;
    std::copy_n(&complete_.basis[start], stride(), direction.begin());
    unwhiten(complete_, direction.first(columns().size()));
  }
  return orthogonal;
}

TermProducts& LinearModel::products() {
  if (!products_) products_.emplace(orthogonal_terms(), kSquaredRankTolerance, true);
  return *products_;
}

TermProducts& LinearModel::products_with(std::span<double> residuals) {
  unwhiten(residuals);
  load(residuals);
  products().gather(last(), std::span(work_).first(residuals.size()));
  return products();
}

void LinearModel::take_weights(Row row) {
  const std::span<double> weight = current_.weight;
  const std::span<double> root_weight = current_.root_weight;
  if (row.weights.empty()) {
    where_present(row.values, complete_.weight, weight);
    where_present(row.values, complete_.root_weight, root_weight);
  } else {
    where_present(row.values, row.weights, weight);
    as_vector(weight).array() *= as_constant(complete_.weight).array();
    as_vector(root_weight) = as_constant(weight).cwiseSqrt();
  }
  weigh(current_);
}

void LinearModel::load(std::span<const double> values) {
  where_present(values, values, work_);
  std::ranges::fill(std::span(work_).subspan(values.size()), 0);
}

/// Of what was loaded into work_. Gives the degrees of freedom.
double LinearModel::residualise(int rounds) {
  double df = used_complete_ ? residual_df_ : current_.df;
  for (int round = 0; round < rounds && !used_complete_ && !terms_.directions.empty(); ++round) {
    const auto values = std::span(work_).first(columns().size());
    // Products lose the digits that all values share, so any one value is first given to the intercept.
    const auto present = std::ranges::find_if(current_.weight, [](double weight) { return weight > 0; });
    const double level = present == current_.weight.end() ? 0 : values[present - current_.weight.begin()];
    const std::size_t groups = terms_.role == BlockRole::groups ? terms_.blocks.count : 0;
    for (double& value : std::span(work_).first(values.size() + groups)) value -= level;
    products().gather(current_, values);
    df = current_.df - static_cast<double>(products().subtract_fit(work_, current_.covariance));
  }
  whiten<double>(last(), work_);
  project_out<double>(last().basis, work_);
  return df;
}

Solution LinearModel::fit(Row row) {
  const auto [values, weights] = row;
  used_complete_ = weights.empty() && !is_missing(as_constant(values).sum());
  if (!used_complete_) take_weights(row);
  const Decomposition& parts = last();
  const auto residuals = std::span(work_).first(values.size());
  load(values);
  const double rounding =
      kRoundingShare * as_constant(residuals).cwiseProduct(as_constant(parts.root_weight)).norm();
  const double df = residualise(1);
  double squares = dot(residuals, residuals);
  if (!used_complete_ && std::sqrt(squares) < kNearlyPerfect * rounding) {
    load(values);
    residualise(2);
    squares = dot(residuals, residuals);
  }
  if (squares <= rounding * rounding) std::ranges::fill(residuals, 0);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double residual = residuals[i];
    values[i] = is_missing(values[i]) ? kMissing : residual;
  }
  const auto coefficients = std::span(work_).subspan(values.size());
  as_vector(coefficients) *= -1;
  return {.coefficients = coefficients,
          .covariance = &parts.covariance,
          .variance = variance_of(squares, rounding, df),
          .df = df,
          .rounding = rounding};
}

FOLDRANK_HOT Pack LinearModel::load_whitened(const PackRows& rows, std::vector<Pack>& work) const {
  work.resize(stride());
  const std::span<Pack> direction = work;
  const std::span<const std::size_t> at = columns();
  const std::span<const double> weights = complete_.weight;
  const bool is_even = complete_.is_even;
  Pack size{};
  for (std::size_t i = 0; i < at.size(); ++i) {
    const Pack cells = Pack::of(rows, at[i]);
    direction[i] = cells;
    size += is_even ? cells * cells : cells * cells * weights[i];
  }
  std::ranges::fill(direction.subspan(at.size()), Pack{});
  whiten(complete_, direction);
  return size;
}

FOLDRANK_HOT void LinearModel::residualise(const PackRows& rows, std::vector<Pack>& work) const {
  load_whitened(rows, work);
  project_out<Pack>(complete_.basis, work);
}

FOLDRANK_HOT void LinearModel::fit_pack(const Matrix& matrix, std::span<const std::size_t> features,
                                        std::vector<Pack>& work, Solutions& solutions) const {
  const Pack size = load_whitened(fetch_rows(matrix, features), work);
  const std::size_t samples = columns().size();
  const std::span<const double> basis = complete_.basis;
  const std::span<Pack> direction = work;
  Pack squares{};
  if (basis.empty()) {
    for (const Pack& residual : direction.first(samples)) squares += residual * residual;
  } else {
    // Only their squares are wanted, so the last residuals are not stored.
    const auto last = basis.last(stride());
    project_out(basis.first(basis.size() - stride()), direction);
    const Pack along = dot(last.first(samples), direction) * -1.0;
    for (std::size_t i = 0; i < samples; ++i) {
      const Pack residual = along * last[i] += direction[i];
      squares += residual * residual;
    }
    add_multiple(direction.subspan(samples), along, last.subspan(samples));
  }

  for (std::size_t k = 0; k < features.size(); ++k) {
    const std::size_t feature = features[k];
    const double rounding = solutions.rounding[feature] = kRoundingShare * std::sqrt(size[k]);
    solutions.variance[feature] = variance_of(squares[k], rounding, residual_df_);
    solutions.df[feature] = residual_df_;
    for (std::size_t c = 0; c < solutions.coefficients.size(); ++c)
      solutions.coefficients[c][feature] = -work[samples + c][k];
  }
}

void LinearModel::unwhiten(const Decomposition& parts, std::span<double> residuals) const {
  if (terms_.correlation != 0) shrink_subjects<double>(parts, residuals, 0.5);
  as_vector(residuals).array() /= as_constant(parts.root_weight).array();
}

}  // namespace foldrank
