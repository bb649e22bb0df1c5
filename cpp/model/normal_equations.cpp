#include "model/normal_equations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "numeric/least_squares.hpp"

namespace foldrank {
namespace {

constexpr double kRedundant = 1e-7;
/// A pivot this small a part of the total weight is what rounding left of 0.
constexpr double kSingular = 1e-15;

}  // namespace

NormalEquations::NormalEquations(const Terms& terms)
    : block_(terms.blocks.of_sample), block_weight_(terms.blocks.count), block_work_(terms.blocks.count) {
  const std::size_t count = samples();
  std::vector<double> columns;
  weigh(std::vector<double>(count, 1));
  for (std::size_t start = 0; start < terms.directions.size(); start += count + terms.units.size()) {
    const auto term = std::span(terms.directions).subspan(start, count);
    std::vector<double> block_means(term.begin(), term.end());
    solve(block_means);
    for (std::size_t j = 0; j < count; ++j) columns.push_back(term[j] - block_means[j]);
  }
  if (!columns.empty()) orthonormalise(columns, count, kRedundant);
  width_ = columns.size() / count;
  for (std::size_t j = 0; j < count; ++j) {
    for (std::size_t k = 0; k < width_; ++k) rows_.push_back(columns[k * count + j]);
  }
  centres_.resize(block_weight_.size() * width_);
  factor_.resize(width_ * width_);
  work_.resize(width_);
}

std::vector<std::size_t> NormalEquations::cells() const {
  std::vector<std::size_t> cells(samples());
  for (std::size_t j = 0; j < samples(); ++j) {
    const auto is_alike = [&](std::size_t k) {
      return block_[k] == block_[j] &&
             std::ranges::equal(row(k), row(j), [](double a, double b) { return std::abs(a - b) < 1e-9; });
    };
    while (!is_alike(cells[j])) ++cells[j];
  }
  return cells;
}

void NormalEquations::weigh(std::span<const double> weights) {
  std::ranges::fill(block_weight_, 0);
  for (std::size_t j = 0; j < samples(); ++j) block_weight_[block_[j]] += weights[j];
  if (width_ == 0) return;
  std::ranges::fill(centres_, 0);
  std::ranges::fill(factor_, 0);
  for (std::size_t j = 0; j < samples(); ++j) {
    const double share = weights[j] > 0 ? weights[j] / block_weight_[block_[j]] : 0;
    for (std::size_t k = 0; k < width_; ++k)
      centres_[block_[j] * width_ + k] += share * rows_[j * width_ + k];
  }
  for (std::size_t j = 0; j < samples(); ++j) {
    for (std::size_t k = 0; k < width_; ++k) {
      work_[k] = rows_[j * width_ + k] - centres_[block_[j] * width_ + k];
      const double weighted = weights[j] * work_[k];
      for (std::size_t l = 0; l <= k; ++l) factor_[k * width_ + l] += weighted * work_[l];
    }
  }
  factorise();
}

void NormalEquations::factorise() {
  double total = 0;
  for (const double weight : block_weight_) total += weight;
  const auto at = [&](std::size_t k, std::size_t l) -> double& { return factor_[k * width_ + l]; };
  for (std::size_t k = 0; k < width_; ++k) {
    for (std::size_t l = 0; l <= k; ++l) {
      double value = at(k, l);
      for (std::size_t m = 0; m < l; ++m) value -= at(k, m) * at(l, m) * at(m, m);
      if (l < k) {
        at(k, l) = at(l, l) > 0 ? value / at(l, l) : 0;
      } else {
        at(k, k) = value > kSingular * total ? value : 0;
      }
    }
  }
}

std::size_t NormalEquations::rank() const {
  std::size_t rank = std::ranges::count_if(block_weight_, [](double weight) { return weight > 0; });
  for (std::size_t k = 0; k < width_; ++k) rank += factor_[k * width_ + k] > 0;
  return rank;
}

double NormalEquations::log_determinant() const {
  // A logarithm costs as much as many products.
  double logs = 0;
  double product = 1;
  const auto include = [&](double pivot) {
    if (pivot > 0) product *= pivot;
    if (product > 1e100 || product < 1e-100) logs += std::log(std::exchange(product, 1));
  };
  for (const double weight : block_weight_) include(weight);
  for (std::size_t k = 0; k < width_; ++k) include(factor_[k * width_ + k]);
  return logs + std::log(product);
}

void NormalEquations::substitute_forward(std::span<double> values) const {
  for (std::size_t k = 1; k < width_; ++k) {
    for (std::size_t l = 0; l < k; ++l) values[k] -= factor_[k * width_ + l] * values[l];
  }
}

void NormalEquations::solve(std::span<double> g) {
  std::ranges::fill(block_work_, 0);
  std::ranges::fill(work_, 0);
  for (std::size_t j = 0; j < samples(); ++j) {
    block_work_[block_[j]] += g[j];
    for (std::size_t k = 0; k < width_; ++k)
      work_[k] += g[j] * (rows_[j * width_ + k] - centres_[block_[j] * width_ + k]);
  }
  substitute_forward(work_);
  for (std::size_t k = width_; k-- > 0;) {
    const double pivot = factor_[k * width_ + k];
    work_[k] = pivot > 0 ? work_[k] / pivot : 0;
    for (std::size_t l = k + 1; l < width_; ++l) work_[k] -= factor_[l * width_ + k] * work_[l];
  }
  for (std::size_t b = 0; b < block_work_.size(); ++b) {
    block_work_[b] = block_weight_[b] > 0 ? block_work_[b] / block_weight_[b] : 0;
    for (std::size_t k = 0; k < width_; ++k) block_work_[b] -= centres_[b * width_ + k] * work_[k];
  }
  for (std::size_t j = 0; j < samples(); ++j) {
    g[j] = block_work_[block_[j]];
    for (std::size_t k = 0; k < width_; ++k) g[j] += rows_[j * width_ + k] * work_[k];
  }
}

double NormalEquations::fitted_variance(std::size_t sample) {
  const std::size_t block = block_[sample];
  for (std::size_t k = 0; k < width_; ++k) work_[k] = row(sample)[k] - centres_[block * width_ + k];
  substitute_forward(work_);
  double variance = block_weight_[block] > 0 ? 1 / block_weight_[block] : 0;
  for (std::size_t k = 0; k < width_; ++k) {
    const double pivot = factor_[k * width_ + k];
    variance += pivot > 0 ? work_[k] * work_[k] / pivot : 0;
  }
  return variance;
}

}  // namespace foldrank
