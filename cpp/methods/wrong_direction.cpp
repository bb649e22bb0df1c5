#include "methods/wrong_direction.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <optional>

#include "numeric/chebyshev.hpp"
#include "numeric/distributions.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

using Ladder = Eigen::Array<double, 6, 1>;

/// The variances of true effects, in squared standard errors.
const Ladder kVariances{0.0625, 0.25, 1, 4, 16, 64};
/// A hundredth of the features' weight goes to this belief, so that no step of the ladder dies out.
const Ladder kBelief = Ladder{32, 16, 8, 4, 2, 1} / 63;
constexpr double kBeliefWeight = 0.01;
constexpr int kRounds = 100;
/// Features share their noise, so an unlucky choice of samples misleads many at once, and the mixture with
/// them. So real cohorts show more errors than a normal among the strong features, and fewer among the weak.
/// A t distribution with these degrees of freedom, narrowed by this factor, fits them.
constexpr double kDoubtDf = 4;
constexpr double kNarrowing = 1.25;

/// The mixture is learnt from a histogram, so that a round costs the same however many features there are.
constexpr double kBin = 0.02;
constexpr double kLargest = 20;
/// Over so short a stretch of sizes, the chance is a polynomial but for rounding error.
constexpr double kPiece = 0.125;

Ladder likelihoods(double size) {
  const double z = std::min(size, kLargest);
  return (-z * z / 2 / (1 + kVariances)).exp() / (1 + kVariances).sqrt();
}

Ladder shares_of(const Ladder& weights) { return weights / weights.sum(); }

Ladder learn_mixture(std::span<const double> sizes) {
  std::vector<double> histogram(static_cast<std::size_t>(kLargest / kBin) + 2);
  for (const double size : sizes) {
    // Each is split between two bins, so that the result moves smoothly with the data.
    const double place = std::min(size, kLargest) / kBin;
    const auto bin = static_cast<std::size_t>(place);
    histogram[bin] += 1 - (place - std::floor(place));
    histogram[bin + 1] += place - std::floor(place);
  }
  std::vector<Ladder> table(histogram.size());
  for (std::size_t bin = 0; bin < table.size(); ++bin)
    table[bin] = likelihoods(kBin * static_cast<double>(bin));

  Ladder mixture = shares_of(Ladder::Ones());
  for (int round = 0; round < kRounds; ++round) {
    Ladder seen = Ladder::Zero();
    for (std::size_t bin = 0; bin < table.size(); ++bin) {
      if (histogram[bin] > 0) seen += histogram[bin] * shares_of(mixture * table[bin]);
    }
    mixture = shares_of(shares_of(seen) + kBeliefWeight * kBelief);
  }
  return mixture;
}

}  // namespace

double normal_size(double t, double df) { return std::sqrt((df - 0.5) * std::log1p(t * t / df)); }

std::vector<double> wrong_direction_chances(std::span<const double> sizes) {
  const Ladder mixture = learn_mixture(sizes);
  const Ladder trust = (kVariances / (1 + kVariances)).sqrt();
  const auto chance_at = [&](double size) {
    const Ladder wrong =
        (kNarrowing * size * trust).unaryExpr([](double z) { return normal_cdf(-normal_size(z, kDoubtDf)); });
    return (shares_of(mixture * likelihoods(size)) * wrong).sum();
  };
  std::vector<std::optional<ChebyshevRow>> pieces(static_cast<std::size_t>(kLargest / kPiece));
  return tabulate(sizes.size(), [&](std::size_t i) {
    if (sizes[i] == 0 || !(sizes[i] < kLargest)) return chance_at(sizes[i]);
    const double start = std::floor(sizes[i] / kPiece);
    auto& piece = pieces[static_cast<std::size_t>(start)];
    if (!piece) {
      ChebyshevRow values = chebyshev_nodes();
      for (double& value : values) value = chance_at((start + (1 + value) / 2) * kPiece);
      piece = series_through(values);
    }
    return std::min(series_at(*piece, 2 * (sizes[i] / kPiece - start) - 1), 0.5);
  });
}

}  // namespace foldrank
