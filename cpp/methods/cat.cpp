// CAT = R*^(−1/2)·t, where R* = λI + (1 − λ)ZZᵀ and the rows of Z are the features' residuals at unit length.
// ZZᵀ has a row and a column for each feature, but shares its eigenvalues with ZᵀZ, which has one for each
// sample. Only that small matrix is formed, and Z is read a block at a time.

#include "methods/cat.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>

#include "methods/shrinkt.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Features × samples² at which the score takes several seconds, and the samples at which its one step that
/// cannot be divided, the decomposition, takes about one.
constexpr double kMostWork = 2.5e10;
constexpr std::size_t kMostSamples = 1000;
constexpr std::size_t kBlock = 256;

using Features = std::span<const std::size_t>;

Features block_at(Features features, std::size_t first) {
  return features.subspan(first, std::min(kBlock, features.size() - first));
}

/// Zᵀ for these features. A missing value has a residual of 0.
void load_block(const Model& model, Features features, Eigen::MatrixXd& block) {
  block.resize(model.columns().size(), features.size());
  for (std::size_t k = 0; k < features.size(); ++k) {
    auto z = block.col(k);
    model.residuals(features[k], {z.data(), model.columns().size()});
    z = z.array().isNaN().select(0, z);
    z /= z.norm();
  }
}

struct Moments {
  Eigen::MatrixXd gram;       ///< ZᵀZ, in the lower triangle.
  Eigen::VectorXd projected;  ///< Zᵀt
  double fourth_powers = 0;   ///< Σz⁴
};

void add_block(Moments& moments, const Eigen::MatrixXd& block, Features features, std::span<const double> t) {
  moments.gram.selfadjointView<Eigen::Lower>().rankUpdate(block);
  for (std::size_t k = 0; k < features.size(); ++k) moments.projected += t[features[k]] * block.col(k);
  moments.fourth_powers += block.array().square().square().sum();
}

/// λ: the share of the squared correlations between features that is only sampling error.
double correlation_shrinkage(const Model& model, const Moments& moments, double features) {
  const auto diagonal = moments.gram.diagonal();
  const double squared_correlations = 2 * moments.gram.squaredNorm() - diagonal.squaredNorm() - features;
  if (squared_correlations <= 0) return 1;
  const auto samples = (diagonal.array() > forced_residual_share(model.design()) * features).count();
  const double squared_products =
      static_cast<double>(samples) * (diagonal.squaredNorm() - moments.fourth_powers);
  return std::clamp((squared_products / squared_correlations - 1) / (model.residual_df() + 1), 0.0, 1.0);
}

/// R*^(−1/2)·t = own·t + Z·shared.
struct Decorrelation {
  double own;
  Eigen::VectorXd shared;
};

Decorrelation decorrelation(const Moments& moments, double lambda) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(moments.gram);
  const Eigen::VectorXd& values = solver.eigenvalues();
  const double negligible =
      static_cast<double>(values.size()) * std::numeric_limits<double>::epsilon() * values.maxCoeff();
  // Without shrinkage R* is singular, and its pseudo-inverse drops what lies outside the span of Z.
  const double own = lambda > 0 ? 1 / std::sqrt(lambda) : 0;
  Eigen::VectorXd shared = Eigen::VectorXd::Zero(values.size());
  for (Eigen::Index k = 0; k < values.size(); ++k) {
    if (values[k] <= negligible) continue;
    const auto vector = solver.eigenvectors().col(k);
    const double scale = 1 / std::sqrt(lambda + (1 - lambda) * values[k]);
    shared += (scale - own) / values[k] * vector.dot(moments.projected) * vector;
  }
  return {own, shared};
}

}  // namespace

Steps<Scores> score_cat(Scoring scoring) {
  const Model& model = scoring.model;
  const std::vector<double> t = score_shrinkt({.model = model, .ranking_only = true}).score;
  // A feature without residuals has no correlations, and keeps its t.
  std::vector<std::size_t> features;
  for (std::size_t i = 0; i < t.size(); ++i) {
    if (std::isfinite(t[i]) && has_residuals(model.effect(), i)) features.push_back(i);
  }

  std::vector<double> own(t.size(), 1);
  std::vector<double> shared(t.size(), 0);
  double lambda = 1;
  if (features.size() > 1) {
    const auto samples = static_cast<Eigen::Index>(model.columns().size());
    Moments moments{Eigen::MatrixXd::Zero(samples, samples), Eigen::VectorXd::Zero(samples)};
    Eigen::MatrixXd block;
    for (std::size_t first = 0; first < features.size(); first += kBlock) {
      co_yield 0.8 * share_done(first, features.size());
      load_block(model, block_at(features, first), block);
      add_block(moments, block, block_at(features, first), t);
    }
    lambda = correlation_shrinkage(model, moments, static_cast<double>(features.size()));
    const Decorrelation root = decorrelation(moments, lambda);
    for (std::size_t first = 0; first < features.size(); first += kBlock) {
      co_yield 0.9 + 0.1 * share_done(first, features.size());
      const Features rows = block_at(features, first);
      load_block(model, rows, block);
      for (std::size_t k = 0; k < rows.size(); ++k) {
        own[rows[k]] = root.own;
        shared[rows[k]] = block.col(k).dot(root.shared);
      }
    }
  }

  Scores scores;
  scores.score = tabulate(t.size(), [&](std::size_t i) { return own[i] * t[i] + shared[i]; });
  scores.details = {{"effect", model.effect().estimate}, {"shrinkT", t}, {"own", own}, {"shared", shared}};
  scores.parameters = {{"correlationLambda", lambda}};
  co_return scores;
}

Obstacle cat_obstacle(const Model& model) {
  const auto features = static_cast<double>(model.matrix().rows());
  const auto most =
      std::min(kMostSamples, static_cast<std::size_t>(std::sqrt(kMostWork / std::max(1.0, features))));
  if (model.columns().size() <= most) return needs_replicates(model);
  return "CAT’s cost grows with the square of the samples, so with this many features it takes at most " +
         std::to_string(most) + " samples.";
}

}  // namespace foldrank
