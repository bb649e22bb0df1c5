// CAT = R*^(−1/2)·t, where R* = λI + (1 − λ)ZZᵀ and the rows of Z are the features' residuals at unit length.
// ZZᵀ has a row and a column for each feature, but shares its eigenvalues with ZᵀZ, which has one for each
// sample. Only that small matrix is formed, and Z is read a block at a time.

#include "methods/cat.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <utility>

#include "base/hot.hpp"
#include "methods/shrinkt.hpp"
#include "model/residual_packs.hpp"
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

/// What gives these features' residuals unit length.
Pack scales_of(const Effect& effect, Features some) {
  return Pack::of_each(some, [&](std::size_t i) { return 1 / std::sqrt(effect.variance[i] * effect.df[i]); });
}

struct Moments {
  Eigen::MatrixXd gram;      ///< ZᵀZ, in the lower triangle.
  double fourth_powers = 0;  ///< Σz⁴
};

/// A missing value has a residual of 0.
FOLDRANK_HOT void add_block(Moments& moments, const Model& model, Features features, Eigen::MatrixXd& block) {
  block.resize(kBlock, moments.gram.rows());
  Eigen::Index rows = 0;
  Pack fourth_powers{};
  for_each_pack(features, [&](Features some) {
    const Pack scales = scales_of(model.effect(), some);
    Eigen::Index sample = 0;
    for (const Pack& residual : model.fit().residual_packs().of(some)) {
      const Pack z = residual * scales;
      fourth_powers += (z * z) * (z * z);
      std::memcpy(&block(rows, sample++), &z, sizeof z);
    }
    rows += Pack::kSize;
  });
  moments.gram.selfadjointView<Eigen::Lower>().rankUpdate(block.topRows(rows).transpose());
  moments.fourth_powers += total(fourth_powers.folded());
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

/// R*^(−1/2) = own·I + Z·shared·Zᵀ, which depends on the question only through the features that it scores.
struct Decorrelation {
  std::vector<std::size_t> features;
  double lambda = 1;
  double own = 1;
  Eigen::MatrixXd vectors = {};  ///< With these as its eigenvectors and eigenvalues, `shared` is known.
  Eigen::VectorXd values = {};
};

Steps<Decorrelation> decorrelation(const Model& model, std::vector<std::size_t> features) {
  const auto samples = static_cast<Eigen::Index>(model.columns().size());
  Moments moments{Eigen::MatrixXd::Zero(samples, samples)};
  Eigen::MatrixXd block;
  for (std::size_t first = 0; first < features.size(); first += kBlock) {
    co_yield share_done(first, features.size());
    add_block(moments, model, block_at(features, first), block);
  }
  const double lambda = correlation_shrinkage(model, moments, static_cast<double>(features.size()));
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(moments.gram);
  Eigen::VectorXd values = solver.eigenvalues();
  const double negligible =
      static_cast<double>(values.size()) * std::numeric_limits<double>::epsilon() * values.maxCoeff();
  // Without shrinkage R* is singular, and its pseudo-inverse drops what lies outside the span of Z.
  const double own = lambda > 0 ? 1 / std::sqrt(lambda) : 0;
  for (double& value : values)
    value = value > negligible ? (1 / std::sqrt(lambda + (1 - lambda) * value) - own) / value : 0;
  co_return {std::move(features), lambda, own, solver.eigenvectors(), std::move(values)};
}

/// Z·shared·Zᵀt, for each feature.
Steps<std::vector<double>> shared_parts(const Model& model, const Decorrelation& root,
                                        std::span<const double> t) {
  const Features features = root.features;
  ResidualPacks& residuals = model.fit().residual_packs();
  SampleSums sums;
  for (std::size_t first = 0; first < features.size(); first += kBlock) {
    co_yield share_done(first, 2 * features.size());
    for_each_pack(block_at(features, first), [&](Features some) {
      sums.add(residuals.of(some),
               scales_of(model.effect(), some) * Pack::of_each(some, [&](std::size_t i) { return t[i]; }));
    });
  }
  std::vector<double> direction = sums.totals();
  Eigen::Map<Eigen::VectorXd> vector(direction.data(), root.values.size());
  vector = root.vectors * root.values.cwiseProduct(root.vectors.transpose() * vector).eval();

  std::vector<double> parts(t.size());
  for (std::size_t first = 0; first < features.size(); first += kBlock) {
    co_yield 0.5 + share_done(first, 2 * features.size());
    for_each_pack(block_at(features, first), [&](Features some) {
      const Pack found = along(direction, residuals.of(some)) * scales_of(model.effect(), some);
      for (std::size_t k = 0; k < some.size(); ++k) parts[some[k]] = found[k];
    });
  }
  co_return parts;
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
    // Another question may take its place in the fit between two steps.
    auto root = model.fit().kept<std::shared_ptr<const Decorrelation>>();
    if (!root || root->features != features) {
      root = std::make_shared<const Decorrelation>(co_await part(decorrelation(model, features), 0, 0.8));
      model.fit().kept<std::shared_ptr<const Decorrelation>>() = root;
    }
    shared = co_await part(shared_parts(model, *root, t), 0.8, 1);
    for (const std::size_t i : features) own[i] = root->own;
    lambda = root->lambda;
  }

  Scores scores;
  scores.score = tabulate(t.size(), [&](std::size_t i) { return own[i] * t[i] + shared[i]; });
  scores.details = {{"shrinkT", t}, {"shared", std::move(shared)}};
  scores.parameters = {{"correlationLambda", lambda}};
  add_term(scores, "own", std::move(own));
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
