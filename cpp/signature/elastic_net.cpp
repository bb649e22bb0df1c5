#include "signature/elastic_net.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/hot.hpp"
#include "numeric/dot.hpp"
#include "survival/patients.hpp"

namespace foldrank {
namespace {

constexpr int kMostSteps = 500;
constexpr int kMostSweeps = 2000;
constexpr int kMostHalvings = 20;
/// Ridge regression has no first penalty, so it starts from that of this alpha.
constexpr double kLeastAlpha = 0.001;

/// A standardised feature's product with later residuals is at most `factor` times an earlier one, plus
/// `rest`.
struct Reach {
  double factor;
  double rest;
};

Reach reach_of(std::span<const double> earlier, std::vector<double> later) {
  const double squares = dot(earlier, earlier);
  const double factor = squares > 0 ? dot(earlier, later) / squares : 0;
  add_multiple(later, -factor, earlier);
  return {std::abs(factor), std::sqrt(dot(later, later) * later.size())};
}

}  // namespace

ElasticNet::ElasticNet(const Training& training, std::vector<std::uint32_t> rows, double alpha)
    : training_(&training),
      alpha_(alpha),
      likelihood_(likelihood_of(training.outcome())),
      intercept_(training.outcome().time ? 0 : log_odds_of(training.outcome())),
      predictor_(training.samples(), intercept_) {
  looks_.push_back({.residuals = {}, .features = rows.size()});
  append_centred(looks_.back().residuals, training.residuals());
  log_likelihood_ = null_log_likelihood_ = likelihood_->move_to(predictor_);
  std::ranges::sort(rows);
  for (const std::uint32_t row : rows) {
    waiting_.push_back({.row = row, .product = std::abs(training.products()[row]), .look = 0});
    first_penalty_ = std::max(first_penalty_, waiting_.back().product);
  }
  penalty_ = first_penalty_ /= training.samples() * std::max(alpha, kLeastAlpha);
}

/// Makes a term of each feature whose product with the residuals is above the least. The residuals are mostly
/// a multiple of those at a feature's last look, and the rest can add no more than its length times the
/// feature's, so most features need no new look.
FOLDRANK_HOT bool ElasticNet::admit(double least_product) {
  std::vector<double> centred;
  append_centred(centred, likelihood_->residual());
  std::vector<Reach> reaches;
  reaches.reserve(looks_.size());
  for (const Look& look : looks_)
    reaches.push_back(look.features > 0 ? reach_of(look.residuals, centred) : Reach{});
  const std::vector<double> by_column = training_->by_column(centred);
  looks_.push_back({.residuals = std::move(centred), .features = 0});
  for (Waiting& feature : waiting_) {
    const auto [factor, rest] = reaches[feature.look];
    if (factor * feature.product + rest <= least_product) continue;
    feature.product = std::abs(training_->product(feature.row, by_column));
    --looks_[std::exchange(feature.look, reaches.size())].features;
    ++looks_.back().features;
    if (feature.product <= least_product) continue;
    terms_.push_back({.row = feature.row, .values = {}});
    training_->append_standardised(feature.row, terms_.back().values);
  }
  return std::erase_if(waiting_, [&](const Waiting& feature) {
           return feature.look == reaches.size() && feature.product > least_product;
         }) > 0;
}

/// One round of coordinate descent, over all the terms or those in use. Gives its largest change.
FOLDRANK_HOT double ElasticNet::sweep(double penalty, bool all) {
  const auto weights = likelihood_->weight();
  const double whole = penalty * weights.size();
  double largest = 0;
  for (Term& term : terms_) {
    if (term.coefficient == 0 && !all) continue;
    const double product = dot(term.values, working_);
    if (term.coefficient == 0 && std::abs(product) <= whole * alpha_) continue;
    if (is_missing(term.variance)) term.weigh(weights);
    const double pull = product + term.variance * term.coefficient;
    const double next = std::copysign(std::max(std::abs(pull) - whole * alpha_, 0.0), pull) /
                        (term.variance + whole * (1 - alpha_));
    const double change = next - term.coefficient;
    if (!std::isfinite(change)) continue;
    // The intercept moves with the coefficient, which keeps the residuals' sum at 0.
    const double mean = term.mean;
    for (std::size_t i = 0; i < weights.size(); ++i)
      working_[i] -= change * weights[i] * (term.values[i] - mean);
    intercept_ -= change * mean;
    term.coefficient = next;
    largest = std::max(largest, term.variance * change * change);
  }
  return largest / weights.size();
}

void ElasticNet::Term::weigh(std::span<const double> weights) {
  double whole = 0;
  double first = 0;
  double second = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    whole += weights[i];
    first += weights[i] * values[i];
    second += weights[i] * values[i] * values[i];
  }
  mean = first / whole;
  variance = second - first * mean;
}

/// Moves the likelihood to the coefficients, and gives what is to be minimised.
double ElasticNet::cost(double penalty) {
  std::ranges::fill(predictor_, intercept_);
  double size = 0;
  for (const Term& term : terms_) {
    if (term.coefficient == 0) continue;
    add_multiple(predictor_, term.coefficient, term.values);
    size += alpha_ * std::abs(term.coefficient) + (1 - alpha_) * term.coefficient * term.coefficient / 2;
  }
  log_likelihood_ = likelihood_->move_to(predictor_);
  return penalty * size - log_likelihood_ / predictor_.size();
}

void ElasticNet::fit_terms(double penalty, double tolerance) {
  double reached = cost(penalty);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const auto weights = likelihood_->weight();
    const double intercept_before = intercept_;
    for (Term& term : terms_) {
      term.before = term.coefficient;
      term.variance = kMissing;
    }
    working_.assign(likelihood_->residual().begin(), likelihood_->residual().end());
    const double shift =
        std::reduce(working_.begin(), working_.end()) / std::reduce(weights.begin(), weights.end());
    add_multiple(working_, -shift, weights);
    intercept_ += shift;

    // The weights will change, so there is no gain in solving much more closely than the first sweep moved.
    const double first = sweep(penalty, true);
    const double enough = std::max(tolerance, first / 100);
    double change = first;
    for (int sweeps = 0; change >= enough && sweeps < kMostSweeps; ++sweeps) change = sweep(penalty, false);

    double next = cost(penalty);
    for (int halvings = 0; !(next <= reached + 1e-12) && halvings < kMostHalvings; ++halvings) {
      intercept_ = (intercept_ + intercept_before) / 2;
      for (Term& term : terms_) term.coefficient = (term.coefficient + term.before) / 2;
      next = cost(penalty);
    }
    reached = next;
    if (first < tolerance) return;
  }
}

void ElasticNet::descend_to(double penalty, double tolerance) {
  const double unit = alpha_ * training_->samples();
  // Tibshirani et al.'s (2012) strong rule foresees nearly every feature that will be chosen.
  admit(unit * std::max(2 * penalty - penalty_, 0.9 * penalty));
  do fit_terms(penalty, tolerance);
  while (admit(unit * penalty));
  penalty_ = penalty;
}

std::size_t ElasticNet::size() const {
  return std::ranges::count_if(terms_, [](const Term& term) { return term.coefficient != 0; });
}

LinearScore ElasticNet::model() const {
  std::vector<std::uint32_t> rows;
  std::vector<double> coefficients;
  for (const Term& term : terms_) {
    rows.push_back(term.row);
    coefficients.push_back(term.coefficient);
  }
  return training_->score_of(rows, coefficients, training_->outcome().time ? 0 : intercept_);
}

}  // namespace foldrank
