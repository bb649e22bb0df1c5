#include "numeric/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/hot.hpp"
#include "numeric/dot.hpp"

namespace foldrank {
namespace {

constexpr int kMostSteps = 60;
constexpr int kMostHalvings = 30;
/// The squared length, in standard errors, of a step so small that the information need not be found again.
constexpr double kSettled = 1e-13;
/// A column with less than this share of its information left has none.
constexpr double kAliased = 1e-11;
/// With more columns than this, most are batches' indicators, and the information is found in linear time.
constexpr std::size_t kFewColumns = 6;

}  // namespace

void Likelihood::inform(std::span<const Pack> columns, std::span<Pack> results) const {
  const std::span<const double> weights = weight_;
  for (std::size_t i = 0; i < weights.size(); ++i) results[i] = columns[i] * weights[i];
}

FOLDRANK_HOT void Maximiser::lay_out(std::span<const double> columns, std::size_t samples) {
  sparse_.resize(columns.size() / samples);
  informed_.resize(samples);
  panels_.clear();
  for (std::size_t first = 0; first < sparse_.size(); first += Pack::kSize) {
    PackRows some{};
    for (std::size_t k = 0; k < some.size(); ++k)
      some[k] = &columns[std::min(first + k, sparse_.size() - 1) * samples];
    for (std::size_t i = 0; i < samples; ++i) panels_.push_back(Pack::of(some, i));
  }
  for (std::size_t k = 0; k < sparse_.size(); ++k) {
    const auto column = columns.subspan(k * samples, samples);
    // A poor guess costs only time.
    const double usual = column.front() == column.back() ? column.front() : column[samples / 2];
    Sparse& sparse = sparse_[k];
    sparse.usual = usual;
    sparse.samples.clear();
    sparse.excess.clear();
    for (std::uint32_t i = 0; i < samples; ++i) {
      if (column[i] == usual) continue;
      sparse.samples.push_back(i);
      sparse.excess.push_back(column[i] - usual);
    }
  }
}

FOLDRANK_HOT void Maximiser::inform_few(const Likelihood& likelihood, std::span<const double> columns) {
  const std::size_t samples = likelihood.samples();
  const std::size_t count = step_.size();
  const auto column = [&](std::size_t k) { return columns.subspan(k * samples, samples); };
  means_.clear();
  for (std::size_t k = 0; k < count; ++k) likelihood.append_means(column(k), means_);
  const std::size_t length = means_.size() / count;
  const auto means = [&](std::size_t k) { return std::span(means_).subspan(k * length, length); };
  for (std::size_t k = 0; k < count; ++k) {
    std::ranges::transform(column(k), likelihood.weight(), weighted_.begin(), std::multiplies{});
    for (std::size_t j = 0; j <= k; ++j) {
      whole_[k] = dot(weighted_, column(j));
      factor_[k * count + j] = whole_[k] - dot(means(k), means(j));
    }
  }
}

FOLDRANK_HOT void Maximiser::inform_many(const Likelihood& likelihood) {
  const std::size_t samples = likelihood.samples();
  const std::size_t count = step_.size();
  const std::span<const Pack> informed = informed_;
  const std::span<const double> weights = likelihood.weight();
  for (std::size_t first = 0; first < count; first += Pack::kSize) {
    const auto panel = std::span(panels_).subspan(first / Pack::kSize * samples, samples);
    const std::size_t end = std::min(first + Pack::kSize, count);
    likelihood.inform(panel, informed_);
    Pack totals{};
    Pack whole{};
    for (std::size_t i = 0; i < samples; ++i) {
      totals += informed[i];
      whole += panel[i] * panel[i] * weights[i];
    }
    for (std::size_t j = 0; j < end; ++j) {
      const auto& [usual, departing, excess] = sparse_[j];
      Pack products = totals * usual;
      for (std::size_t at = 0; at < excess.size(); ++at) products += informed[departing[at]] * excess[at];
      for (std::size_t k = std::max(first, j); k < end; ++k) factor_[k * count + j] = products[k - first];
    }
    for (std::size_t k = first; k < end; ++k) whole_[k] = whole[k - first];
  }
}

FOLDRANK_HOT double Maximiser::move(Likelihood& likelihood, std::span<const double> columns,
                                    std::span<const double> coefficients) {
  const std::size_t samples = likelihood.samples();
  predictor_.assign(samples, 0);
  for (std::size_t k = 0; k < coefficients.size(); ++k)
    add_multiple(predictor_, coefficients[k], columns.subspan(k * samples, samples));
  return likelihood.move_to(predictor_);
}

// Cholesky's method, in the order of the columns and skipping those without information. A pivoted
// decomposition could drop the last column in favour of one that it is to be adjusted for.
double Maximiser::find_step(const Likelihood& likelihood, std::span<const double> columns) {
  const std::size_t samples = likelihood.samples();
  const std::size_t count = step_.size();
  const auto column = [&](std::size_t k) { return columns.subspan(k * samples, samples); };
  if (count > kFewColumns) {
    inform_many(likelihood);
  } else {
    inform_few(likelihood, columns);
  }
  const auto row = [&](std::size_t k, std::size_t size) {
    return std::span(factor_).subspan(k * count, size);
  };
  const auto divided = [&](double value, std::size_t k) {
    return factor_[k * count + k] > 0 ? value / factor_[k * count + k] : 0;
  };

  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t j = 0; j < k; ++j)
      factor_[k * count + j] = divided(factor_[k * count + j] - dot(row(k, j), row(j, j)), j);
    const double left = factor_[k * count + k] - dot(row(k, k), row(k, k));
    factor_[k * count + k] = left > kAliased * whole_[k] ? std::sqrt(left) : 0;
    step_[k] = divided(dot(column(k), likelihood.residual()) - dot(row(k, k), step_), k);
  }
  const double squared_length = dot(step_, step_);
  for (std::size_t k = count; k-- > 0;) {
    step_[k] = divided(step_[k], k);
    add_multiple(std::span(step_).first(k), -step_[k], row(k, k));
  }
  return squared_length;
}

Regression Maximiser::fit(Likelihood& likelihood, std::span<const double> columns, std::vector<double> start,
                          const Standing* at_start) {
  Regression result{.coefficients = std::move(start)};
  const std::size_t count = result.coefficients.size();
  double reached = at_start != nullptr ? at_start->reached : move(likelihood, columns, result.coefficients);
  if (count == 0) return result;
  weighted_.resize(likelihood.samples());
  factor_.resize(count * count);
  whole_.resize(count);
  step_.resize(count);
  if (count > kFewColumns) lay_out(columns, likelihood.samples());

  for (int steps = 0; steps < kMostSteps; ++steps) {
    const bool is_shared = steps == 0 && at_start != nullptr;
    const double squared_length = find_step(is_shared ? at_start->likelihood : likelihood, columns);
    if (steps == 0) result.aliased = factor_.back() == 0;
    add_multiple(result.coefficients, 1, step_);
    if (squared_length < kSettled && !is_shared) {
      // Toward an infinite coefficient the steps stay long, however little they gain.
      const auto last = columns.last(likelihood.samples());
      const bool finite = step_.back() * step_.back() * dot(last, last) < 1e-2;
      if (finite && factor_.back() > 0) result.error = 1 / factor_.back();
      break;
    }
    for (int halvings = 1;; ++halvings) {
      const double next = move(likelihood, columns, result.coefficients);
      if (std::isfinite(next) && next >= reached - 1e-10 * (1 + std::abs(reached))) {
        reached = next;
        break;
      }
      if (halvings > kMostHalvings) return result;
      add_multiple(result.coefficients, -std::ldexp(1, -halvings), step_);
    }
  }
  return result;
}

}  // namespace foldrank
