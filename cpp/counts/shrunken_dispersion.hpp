#pragma once

// DESeq2's dispersions (Love, Huber and Anders 2014): each feature's own, shrunk towards a curve of the mean.

#include <optional>
#include <span>
#include <vector>

#include "counts/glm.hpp"
#include "numeric/lowess.hpp"

namespace foldrank {

/// No fitted mean counts as lower.
inline constexpr double kLeastMean = 0.5;

/// With three degrees of freedom or fewer, log dispersions are far from normal. The prior's variance is then
/// the one under which the histogram of their residuals, from -10 to 10, is likeliest.
double variance_by_histogram(std::span<const double> residuals, double df);

/// What all the features together say of one's log dispersion.
class DispersionPrior {
 public:
  /// From the features' mean normalised counts and their own dispersions, which may be missing.
  DispersionPrior(std::span<const double> means, std::span<const double> dispersions, double residual_df);

  /// a + b / mean or, where no such curve fits, a local regression.
  double trend(double mean) const;
  double variance() const { return variance_; }
  /// Whether a feature's own dispersion lies so far above the trend that shrinking it would be unsafe.
  bool is_outlying(double dispersion, double mean) const;

 private:
  struct Hyperbola {
    double level;
    double excess;
  };
  static std::optional<Hyperbola> fit_hyperbola(std::span<const double> means,
                                                std::span<const double> dispersions);

  std::optional<Hyperbola> hyperbola_;
  Polyline local_;
  double scatter_ = 0;
  double variance_ = 0.25;
};

class DispersionEstimator {
 public:
  DispersionEstimator(const Terms& terms, const std::vector<double>& size_factors,
                      const std::vector<double>& weights);

  /// Takes a feature's counts, fits their means, and returns the mean normalised count, each times its
  /// weight.
  double load(std::span<const double> counts);
  /// These two are of the feature last loaded.
  double own();
  double shrunken(double own, const DispersionPrior& prior);

 private:
  double rough_dispersion(std::span<const double> counts);
  double bounded(double dispersion) const;

  CountModel model_;
  NormalEquations unweighted_;
  std::vector<double> size_factors_;
  std::vector<double> weights_;
  bool has_mean_for_each_cell_;
  std::vector<double> normalised_;
  std::vector<double> fitted_;
  double mean_ = 0;
  double rough_ = 0;
};

}  // namespace foldrank
