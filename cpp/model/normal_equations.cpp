#include "model/normal_equations.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "model/linear_model.hpp"
#include "numeric/dot.hpp"

namespace foldrank {
namespace {

/// A pivot this small a part of the total weight is what rounding left of 0.
constexpr double kSingular = 1e-15;

}  // namespace

NormalEquations::NormalEquations(const Terms& terms)
    : block_(terms.blocks.of_sample),
      products_(LinearModel(terms).orthogonal_terms(), kSingular * static_cast<double>(samples()), false),
      block_work_(terms.blocks.count),
      work_(products_.terms().size()) {
  weighting_.block_weight.resize(terms.blocks.count);
  weighting_.df = HUGE_VAL;
  rows_.resize(samples() * work_.size());
  for (std::size_t k = 0; k < work_.size(); ++k) {
    std::vector<double> term(samples());
    products_.terms().add_to(term, k, 1);
    for (std::size_t j = 0; j < samples(); ++j) rows_[j * work_.size() + k] = term[j];
  }
  weigh(std::vector<double>(samples(), 1));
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
  const std::span<double> block_weight = weighting_.block_weight;
  std::ranges::fill(block_weight, 0);
  for (std::size_t j = 0; j < samples(); ++j) block_weight[block_[j]] += weights[j];
  if (work_.empty()) return;
  weighting_.weight.assign(weights.begin(), weights.end());
  weighting_.total = std::reduce(block_weight.begin(), block_weight.end());
  products_.gather(weighting_, {});
  products_.factorise();
}

std::size_t NormalEquations::rank() const {
  std::size_t rank = std::ranges::count_if(weighting_.block_weight, [](double weight) { return weight > 0; });
  for (std::size_t k = 0; k < work_.size(); ++k) rank += pivot(k) > 0;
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
  for (const double weight : weighting_.block_weight) include(weight);
  for (std::size_t k = 0; k < work_.size(); ++k) include(pivot(k));
  return logs + std::log(product);
}

double NormalEquations::per_weight(double value, std::size_t block) const {
  return weighting_.block_weight[block] > 0 ? value / weighting_.block_weight[block] : 0;
}

/// A multiple of the block's weighted mean of each term, from work_.
void NormalEquations::subtract_centres(std::size_t block, double multiple) {
  const double share = per_weight(multiple, block);
  for (const auto& [term, sum] : products_.of_blocks()[block]) work_[term] -= share * sum;
}

void NormalEquations::substitute_forward() {
  for (std::size_t k = 0; k + 1 < work_.size(); ++k) {
    if (pivot(k) > 0 && work_[k] != 0)
      add_multiple(std::span(work_).subspan(k + 1), -work_[k] / pivot(k), products_.row(k).subspan(k + 1));
  }
}

void NormalEquations::solve(std::span<double> g) {
  const SortedTerms& terms = products_.terms();
  const std::size_t indicators = terms.indicators.size();
  std::ranges::fill(block_work_, 0);
  for (std::size_t j = 0; j < samples(); ++j) block_work_[block_[j]] += g[j];
  for (std::size_t k = 0; k < work_.size(); ++k) {
    work_[k] = k < indicators ? sum_over(
                                    terms.indicators[k], [&](std::size_t j) { return g[j]; })
                              : dot(terms.others[k - indicators], g);
  }
  for (std::size_t b = 0; b < block_work_.size() && !work_.empty(); ++b) subtract_centres(b, block_work_[b]);
  substitute_forward();
  for (std::size_t k = work_.size(); k-- > 0;) {
    const double later = dot(std::span(work_).subspan(k + 1), products_.row(k).subspan(k + 1));
    work_[k] = pivot(k) > 0 ? (work_[k] - later) / pivot(k) : 0;
  }
  for (std::size_t b = 0; b < block_work_.size(); ++b) {
    for (const auto& [term, sum] : products_.of_blocks()[b]) block_work_[b] -= sum * work_[term];
    block_work_[b] = per_weight(block_work_[b], b);
  }
  for (std::size_t j = 0; j < samples(); ++j) g[j] = block_work_[block_[j]];
  for (std::size_t k = 0; k < work_.size(); ++k) terms.add_to(g.first(samples()), k, work_[k]);
}

double NormalEquations::fitted_variance(std::size_t sample) {
  std::ranges::copy(row(sample), work_.begin());
  subtract_centres(block_[sample], 1);
  substitute_forward();
  double variance = per_weight(1, block_[sample]);
  for (std::size_t k = 0; k < work_.size(); ++k)
    variance += pivot(k) > 0 ? work_[k] * work_[k] / pivot(k) : 0;
  return variance;
}

}  // namespace foldrank
