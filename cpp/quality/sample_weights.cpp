#include "quality/sample_weights.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/missing.hpp"
#include "model/normal_equations.hpp"
#include "model/observations.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The weights are drawn towards 1 as if by this many features in which the samples are alike.
constexpr double kPriorFeatures = 10;
/// Scoring costs the cube of the samples for each round.
constexpr std::size_t kMostSamplesScored = 500;
/// With weights or gaps it takes more rounds.
constexpr std::size_t kMostSamplesRoughlyScored = 64;
constexpr std::size_t kFeaturesPerStep = 128;
constexpr int kMostRounds = 50;
/// A feature's information on a contrast of log variances is near 1 in a large group, a third in a group of
/// three, and 0 in a pair.
constexpr double kLeastInformation = 0.02;
/// As a multiple of the median weight, or of the geometric mean where copies are half the samples. In 25 real
/// studies the second heaviest sample reached 4.7.
constexpr double kMostSecondWeight = 6;

/// What one feature says of the samples' log variances.
class Evidence {
 public:
  explicit Evidence(const Terms& terms)
      : equations_(terms), free_(terms.columns.size()), score_(free_), weights_(free_), fitted_(free_) {}

  /// False if it says nothing.
  bool weigh(Row row, const VectorXd& sample_weights) {
    const bool was_plain = is_plain_;
    is_plain_ = row.weights.empty() && std::ranges::none_of(row.values, is_missing);
    if (!is_plain_ || !was_plain || weights_ != sample_weights) {
      for (Eigen::Index j = 0; j < weights_.size(); ++j) {
        weights_[j] =
            is_missing(row.values[j]) ? 0 : sample_weights[j] * (row.weights.empty() ? 1 : row.weights[j]);
      }
      equations_.weigh({weights_.data(), row.values.size()});
      for (Eigen::Index j = 0; j < weights_.size(); ++j)
        free_[j] = weights_[j] > 0 ? 1 - weights_[j] * equations_.fitted_variance(j) : 0;
    }
    std::ranges::replace_if(row.values, is_missing, 0);
    const auto values = VectorXd::Map(row.values.data(), weights_.size());
    fitted_ = weights_.cwiseProduct(values);
    equations_.solve({fitted_.data(), row.values.size()});
    score_ = weights_.cwiseProduct((values - fitted_).cwiseAbs2());
    const double df = std::round(free_.sum());
    const double variance = score_.sum() / df;
    score_ = score_ / variance - free_;
    return df >= 2 && variance >= 1e-15;
  }

  /// Of the log variances, apart from their mean: the squares of the matrix that makes residuals.
  MatrixXd information() {
    MatrixXd squares(free_.size(), free_.size());
    for (Eigen::Index j = 0; j < free_.size(); ++j) {
      fitted_ = VectorXd::Unit(free_.size(), j);
      equations_.solve({fitted_.data(), equations_.samples()});
      squares.col(j) = weights_[j] * weights_.cwiseProduct(fitted_.cwiseAbs2());
      squares(j, j) = free_[j] * free_[j];
    }
    return squares - free_ * (free_.transpose() / free_.sum());
  }

  /// 1 less each sample's leverage.
  const VectorXd& free() const { return free_; }
  /// Each sample's squared residual, less what it should be.
  const VectorXd& score() const { return score_; }

 private:
  NormalEquations equations_;
  bool is_plain_ = false;
  VectorXd free_;
  VectorXd score_;
  VectorXd weights_;
  VectorXd fitted_;
};

VectorXd centred(const VectorXd& values) { return values.array() - values.mean(); }

struct Totals {
  VectorXd score;
  VectorXd information;  ///< Taken to be diagonal, and too large.
  VectorXd diagonal;     ///< The information's true one, without the prior's.
  double features = 0;
};

Steps<Totals> totals_of(Observations& observations, Evidence& evidence, VectorXd weights) {
  Totals totals{kPriorFeatures * (weights.array() - 1), VectorXd::Constant(weights.size(), kPriorFeatures),
                VectorXd::Zero(weights.size())};
  for (std::size_t i = 0; i < observations.features(); ++i) {
    if (i % kFeaturesPerStep == 0) co_yield share_done(i, observations.features());
    if (!evidence.weigh(observations.load(i), weights)) continue;
    totals.score += evidence.score();
    totals.information += evidence.free();
    totals.diagonal += evidence.free().cwiseAbs2();
    ++totals.features;
  }
  totals.score = centred(totals.score);
  co_return totals;
}

/// Copies of one sample, even rough ones, seem to have no noise once their group's mean has moved to them.
/// The likelihood is greatest there, and hundreds of features would differ by those samples' noise alone.
bool have_run_away(const VectorXd& weights) {
  std::vector<double> sorted(weights.begin(), weights.end());
  std::ranges::sort(sorted, std::greater{});
  return sorted.size() > 1 && sorted[1] > kMostSecondWeight * std::min(median(sorted), 1.0);
}

/// The number of rounds is not known beforehand.
double progress_at(int round) { return 1 - std::pow(0.7, round); }

/// Residual maximum likelihood, by steps that need no matrix and never overshoot.
Steps<VectorXd> by_reml(Observations& observations, Terms terms, int rounds) {
  Evidence evidence(terms);
  VectorXd weights = VectorXd::Ones(static_cast<Eigen::Index>(terms.columns.size()));
  for (int round = 0; round < rounds; ++round) {
    const Totals totals =
        co_await part(totals_of(observations, evidence, weights), progress_at(round), progress_at(round + 1));
    const VectorXd step = centred(totals.score.cwiseQuotient(totals.information).array().max(-0.9).log1p());
    weights.array() *= (-step).array().exp();
    if (step.cwiseAbs().maxCoeff() < 1e-4) break;
  }
  co_return weights;
}

/// The same by Fisher scoring, for complete features with no weights of their own. The likelihood can be so
/// flat that where a search stops shows in the weights, so this stops where limma does.
Steps<VectorXd> by_scoring(Observations& observations, Terms terms) {
  const auto samples = static_cast<Eigen::Index>(terms.columns.size());
  Evidence evidence(terms);
  VectorXd weights = VectorXd::Ones(samples);
  double last_gain = HUGE_VAL;
  for (int round = 0; round < kMostRounds && last_gain >= 1e-5; ++round) {
    const Totals totals =
        co_await part(totals_of(observations, evidence, weights), progress_at(round), progress_at(round + 1));
    if (totals.features < 2) break;
    MatrixXd information = totals.features * evidence.information();
    information.diagonal().array() += kPriorFeatures;
    const VectorXd step = Eigen::LLT<MatrixXd>(information).solve(totals.score);
    const double gain =
        step.dot(totals.score) / static_cast<double>(samples - 1) / (totals.features + kPriorFeatures);
    if (!(gain < last_gain)) {
      // Steps that grow may be on their way to copies, and already too far.
      const double progress = progress_at(round + 1);
      const VectorXd end = co_await part(by_reml(observations, terms, kMostRounds), progress, progress);
      co_return have_run_away(end) ? end : weights;
    }
    last_gain = gain;
    weights.array() *= (-step).array().exp();
  }
  co_return weights;
}

/// The contrasts of log variances that the design can tell. It cannot tell which of a pair is the noisier.
MatrixXd told_apart(const MatrixXd& information) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(information);
  return solver.eigenvectors().rightCols((solver.eigenvalues().array() > kLeastInformation).count());
}

/// A step in the log variances, and how far the score fell over it.
struct Secant {
  VectorXd step;
  VectorXd fall;
};

/// The step of BFGS, which corrects the information by the curvature that earlier steps met.
VectorXd corrected_step(const MatrixXd& inverse_information, VectorXd score,
                        std::span<const Secant> secants) {
  std::vector<double> along(secants.size());
  for (std::size_t k = secants.size(); k-- > 0;) {
    along[k] = secants[k].step.dot(score) / secants[k].step.dot(secants[k].fall);
    score -= along[k] * secants[k].fall;
  }
  VectorXd step = inverse_information * score;
  for (std::size_t k = 0; k < secants.size(); ++k)
    step += (along[k] - secants[k].fall.dot(step) / secants[k].step.dot(secants[k].fall)) * secants[k].step;
  return step;
}

/// Residual maximum likelihood for features with weights or gaps of their own. For those limma takes a step
/// after each feature, so that its result follows the order of the rows. Each one's information would cost a
/// fit for each sample, so a complete feature's is scaled to their diagonal, which changes only the way to
/// the maximum.
Steps<VectorXd> by_rough_scoring(Observations& observations, Terms terms, VectorXd weights,
                                 double tolerance) {
  Evidence evidence(terms);
  std::vector<double> zeros(terms.columns.size());
  evidence.weigh({zeros}, VectorXd::Ones(weights.size()));
  // In the others, the likelihood would follow whatever is amiss with the features' own weights.
  const MatrixXd contrasts = told_apart(evidence.information());
  std::vector<Secant> secants;
  for (int round = 0; round < kMostRounds && contrasts.cols() > 0; ++round) {
    const Totals totals =
        co_await part(totals_of(observations, evidence, weights), progress_at(round), progress_at(round + 1));
    evidence.weigh({zeros}, weights);
    const VectorXd scale = totals.diagonal.array().sqrt() / evidence.free().array().max(1e-6);
    MatrixXd information = scale.asDiagonal() * evidence.information() * scale.asDiagonal();
    information.diagonal() += kPriorFeatures * weights;
    const Eigen::LLT<MatrixXd> solver(contrasts.transpose() * information * contrasts);
    if (!secants.empty()) {
      secants.back().fall -= totals.score;
      if (!(secants.back().step.dot(secants.back().fall) > 0)) secants.clear();
    }
    const VectorXd step =
        corrected_step(contrasts * solver.solve(contrasts.transpose()), totals.score, secants);
    const double longest = step.cwiseAbs().maxCoeff();
    weights.array() *= (-step / std::max(longest, 1.0)).array().exp();
    if (longest < tolerance) break;
    // Far from the maximum, the curvature is another.
    if (longest > 0.3) {
      secants.clear();
    } else {
      secants.push_back({step, totals.score});
    }
  }
  co_return weights;
}

bool has_gaps(const Matrix& matrix, const std::vector<std::size_t>& columns) {
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    if (std::ranges::any_of(columns, [&](std::size_t j) { return is_missing(matrix.row(i)[j]); }))
      return true;
  }
  return false;
}

}  // namespace

Steps<SampleWeights> sample_weights(const LinearFit& fit) {
  Design design = fit.design();
  design.subject.reset();
  design.correlation.reset();
  const Terms terms = terms_of(design);
  const bool has_counts = !fit.library_sizes().empty();
  const bool is_plain = !has_counts && !has_gaps(fit.matrix(), terms.columns);
  const std::size_t samples = terms.columns.size();
  const bool is_large = samples > (is_plain ? kMostSamplesScored : kMostSamplesRoughlyScored);
  // Voom's trend is found again under the first weights.
  const int passes = has_counts ? 2 : 1;
  std::vector<double> by_column(fit.matrix().columns(), 1);
  VectorXd weights = VectorXd::Ones(static_cast<Eigen::Index>(samples));
  bool were_held_back = false;
  for (int pass = 0; pass < passes; ++pass) {
    Observations observations(fit.matrix(), design, fit.library_sizes());
    const double tolerance = pass + 1 < passes ? 1e-6 : 1e-8;
    weights = co_await part(is_large   ? by_reml(observations, terms, kMostRounds)
                            : is_plain ? by_scoring(observations, terms)
                                       : by_rough_scoring(observations, terms, weights, tolerance),
                            share_done(pass, passes), share_done(pass + 1, passes));
    // The first step judges each sample by its distance from the plain means.
    were_held_back = have_run_away(weights);
    if (were_held_back) {
      weights = co_await part(by_reml(observations, terms, 1), share_done(pass + 1, passes),
                              share_done(pass + 1, passes));
    }
    for (std::size_t j = 0; j < terms.columns.size(); ++j)
      by_column[terms.columns[j]] = weights[static_cast<Eigen::Index>(j)];
    design.weights = by_column;
  }
  co_return SampleWeights{std::move(by_column), were_held_back};
}

}  // namespace foldrank
