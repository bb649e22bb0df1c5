#include "methods/adaptive_noise.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/hot.hpp"
#include "numeric/dot.hpp"
#include "numeric/exponential.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kReweightings = 8;
/// A pattern that differs between the groups by this many standard errors is half removed.
constexpr double kChanceImbalance = 1.75;
/// Duplicated samples leave no other noise to compare a pattern with, and must not take variances to 0.
constexpr double kLeastKept = 0.02;
constexpr double kNormalMedianDeviation = 0.6744897501960817;

/// Features are taken so many at a time, so that their terms stay in the cache.
constexpr std::size_t kBlock = 256;

using Triple = Eigen::Array<double, kMostPatterns, 1>;
using Terms = std::span<const std::span<const double>>;

std::vector<double> ratios(std::span<const double> above, std::span<const double> below) {
  return tabulate(above.size(), [&](std::size_t i) { return above[i] / below[i]; });
}

/// Turns the patterns into their principal components, of which the strongest comes last. Gives the sums of
/// their squared loadings.
Triple turn_to_components(ByPattern& loadings) {
  Eigen::Matrix3d products;
  for (Index k = 0; k < products.rows(); ++k) {
    for (Index j = 0; j <= k; ++j) products(k, j) = products(j, k) = dot(loadings[k], loadings[j]);
  }
  const Eigen::Matrix3d axes = Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(products).eigenvectors();
  const std::array<std::span<double>, kMostPatterns> columns{loadings[0], loadings[1], loadings[2]};
  Triple squares = Triple::Zero();
  for (std::size_t i = 0; i < columns[0].size(); ++i) {
    const std::array row{columns[0][i], columns[1][i], columns[2][i]};
    for (Index k = 0; k < squares.size(); ++k) {
      const double turned = columns[k][i] = row[0] * axes(0, k) + row[1] * axes(1, k) + row[2] * axes(2, k);
      squares[k] += turned * turned;
    }
  }
  return squares;
}

/// Takes the fit away from the values, which begin at this feature.
FOLDRANK_HOT void subtract_fit(std::span<double> values, Terms terms, const VectorXd& coefficients,
                               std::size_t first = 0) {
  for (std::size_t k = 0; k < terms.size(); ++k)
    add_multiple(values, -coefficients[static_cast<Index>(k)], terms[k].subspan(first));
}

/// Adds a block of features to the lower triangle of the normal equations, and to their right side.
FOLDRANK_HOT void add_block(Terms terms, std::span<const double> t, std::size_t first,
                            const VectorXd& coefficients, MatrixXd& normal, VectorXd& right) {
  std::array<double, 2 * kBlock> space;
  const auto own = t.subspan(first, std::min(kBlock, t.size() - first));
  const auto weights = std::span(space).first(own.size());
  const auto weighted = std::span(space).last(own.size());
  std::ranges::copy(own, weights.begin());
  subtract_fit(weights, terms, coefficients, first);
  for (double& value : weights) value *= -0.5 * value;
  exponentiate(weights);
  for (Index k = 0; k < right.size(); ++k) {
    const auto term = terms[k].subspan(first);
    for (std::size_t i = 0; i < own.size(); ++i) weighted[i] = weights[i] * term[i];
    for (Index j = 0; j <= k; ++j) normal(k, j) += dot(weighted, terms[j].subspan(first));
    right[k] += dot(weighted, own);
  }
}

/// Regresses t on the terms through the nearest peak of its density, where the unchanged features lie. A
/// mean or a median would follow the changed ones whenever most of those move the same way.
VectorXd modal_regression(Terms terms, std::span<const double> t) {
  const auto count = static_cast<Index>(terms.size());
  VectorXd coefficients = VectorXd::Zero(count);
  for (int round = 0; round < kReweightings; ++round) {
    MatrixXd normal = kFeaturesPerTerm * MatrixXd::Identity(count, count);
    VectorXd right = VectorXd::Zero(count);
    for (std::size_t first = 0; first < t.size(); first += kBlock)
      add_block(terms, t, first, coefficients, normal, right);
    coefficients = normal.ldlt().solve(right);
  }
  return coefficients;
}

/// How far to remove each pattern, from 0 to 1. A pattern may be part of the real change, as a tumour's
/// purity is. That is likely if many features have changed, so that what is left of t is wider than noise, or
/// if the groups differ in the pattern by more than chance would have them.
Triple pattern_weights(std::span<const double> unexplained, const Triple& imbalances) {
  return std::pow(width_of(unexplained), -4) / (1 + (imbalances / kChanceImbalance).square().cube());
}

/// The share of each pattern's variance that exceeds what independent noise would put in one direction.
Triple excess_shares(const Triple& held, const AdaptiveFeatures& features, double df, double count) {
  const double squares = dot(features.df, ratios(features.variance, features.moderated.variance));
  const double elsewhere = (squares - held.sum()) / (df - count);
  // The upper edge of the Marchenko–Pastur law: how far the largest direction stands out by chance.
  const double chance =
      elsewhere * std::pow(1 + std::sqrt(df / static_cast<double>(features.rows.size())), 2);
  return held.unaryExpr(
      [&](double value) { return value > 0 ? 1 - std::clamp(chance / value, kLeastKept, 1.0) : 0.0; });
}

}  // namespace

double width_of(std::span<const double> t) {
  const double typical = median(tabulate(t.size(), [&](std::size_t i) { return std::abs(t[i]); }));
  return std::max(1.0, typical / kNormalMedianDeviation);
}

double common_shift(std::span<const double> effect, std::vector<double> se) {
  const double typical = median(se);
  const std::vector<double> t = ratios(effect, se);
  for (double& value : se) value = typical / value;
  return typical * modal_regression(std::array{std::span<const double>(se)}, t)[0];
}

Correction remove_shared_noise(const AdaptiveFeatures& features, std::size_t count, ByPattern loadings,
                               double df) {
  const Triple held = turn_to_components(loadings);
  const std::vector<double> se = errors_with(features, features.moderated.variance);
  std::vector<double> t = ratios(features.effect, se);

  // A bias that is a straight line in intensity, and the patterns, all in units of t.
  const auto shift = tabulate(t.size(), [&, typical = median(se)](std::size_t i) { return typical / se[i]; });
  const auto slope = tabulate(t.size(), [&](std::size_t i) { return shift[i] * features.brightness[i]; });
  const std::array<std::span<const double>, 2 + kMostPatterns> terms{shift, slope, loadings[0], loadings[1],
                                                                     loadings[2]};
  VectorXd coefficients = modal_regression(terms, t);
  subtract_fit(t, terms, coefficients);
  const Triple weights = pattern_weights(t, std::sqrt(df) * coefficients.tail<kMostPatterns>());
  coefficients.tail<kMostPatterns>().array() *= weights;

  Correction correction{.effect = std::move(t),
                        .variance = features.variance,
                        .pattern_weight = count > 0 ? weights.tail(static_cast<Index>(count)).mean() : 0};
  std::ranges::fill(correction.effect, 0);
  subtract_fit(correction.effect, terms, coefficients);
  for (std::size_t i = 0; i < se.size(); ++i)
    correction.effect[i] = features.effect[i] + se[i] * correction.effect[i];
  const Triple removed = weights * excess_shares(held, features, df, static_cast<double>(count));
  for (const std::size_t i : features.varying) {
    double squares = 0;
    for (Index k = 0; k < removed.size(); ++k) squares += loadings[k][i] * loadings[k][i] * removed[k];
    correction.variance[i] -= squares * features.moderated.variance[i] / features.df[i];
  }
  return correction;
}

}  // namespace foldrank
