#include "numeric/likelihood.hpp"

#include <cmath>
#include <utility>

#include "numeric/dot.hpp"

namespace foldrank {
namespace {

constexpr int kMostSteps = 60;
constexpr int kMostHalvings = 30;
/// The squared length, in standard errors, of a step so small that the information need not be found again.
constexpr double kSettled = 1e-13;
/// A column with less than this share of its information left has none.
constexpr double kAliased = 1e-11;

}  // namespace

double Maximiser::move(Likelihood& likelihood, std::span<const double> columns,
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
  means_.clear();
  for (std::size_t k = 0; k < count; ++k) likelihood.append_means(column(k), means_);
  const std::size_t length = means_.size() / count;
  const auto means = [&](std::size_t k) { return std::span(means_).subspan(k * length, length); };
  const auto row = [&](std::size_t k, std::size_t size) {
    return std::span(factor_).subspan(k * count, size);
  };
  const auto divided = [&](double value, std::size_t k) {
    return factor_[k * count + k] > 0 ? value / factor_[k * count + k] : 0;
  };

  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t i = 0; i < samples; ++i) weighted_[i] = column(k)[i] * likelihood.weight()[i];
    for (std::size_t j = 0; j <= k; ++j) {
      const double whole = dot(weighted_, column(j));
      const double left = whole - dot(means(k), means(j)) - dot(row(k, j), row(j, j));
      factor_[k * count + j] = j < k ? divided(left, j) : left > kAliased * whole ? std::sqrt(left) : 0;
    }
    step_[k] = divided(dot(column(k), likelihood.residual()) - dot(row(k, k), step_), k);
  }
  const double squared_length = dot(step_, step_);
  for (std::size_t k = count; k-- > 0;) {
    step_[k] = divided(step_[k], k);
    add_multiple(std::span(step_).first(k), -step_[k], row(k, k));
  }
  return squared_length;
}

Regression Maximiser::fit(Likelihood& likelihood, std::span<const double> columns,
                          std::vector<double> start) {
  Regression result{.coefficients = std::move(start)};
  const std::size_t count = result.coefficients.size();
  double reached = move(likelihood, columns, result.coefficients);
  if (count == 0) return result;
  weighted_.resize(likelihood.samples());
  factor_.resize(count * count);
  step_.resize(count);

  for (int steps = 0; steps < kMostSteps; ++steps) {
    const double squared_length = find_step(likelihood, columns);
    if (steps == 0) result.aliased = factor_.back() == 0;
    add_multiple(result.coefficients, 1, step_);
    if (squared_length < kSettled) {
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
