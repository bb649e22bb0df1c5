#include "counts/shrunken_dispersion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "base/missing.hpp"
#include "counts/local_fit.hpp"
#include "numeric/distributions.hpp"
#include "numeric/peak.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr double kLeast = 1e-8;
/// A dispersion below this is Poisson noise, and says nothing of the trend.
constexpr double kInformative = 1e-6;
constexpr double kLeastPriorVariance = 0.25;

constexpr int kBins = 40;
constexpr double kBinWidth = 0.5;
constexpr double kFirstEdge = -kBinWidth * kBins / 2;
using Histogram = std::array<double, kBins>;

/// The shares in which log(χ²/df), plus normal noise of this variance, falls into the bins.
Histogram expected_shares(double variance, double df) {
  // Its values lie on a lattice that holds the edges too, so that few distances between the two occur.
  constexpr int kPerBin = 5;
  constexpr double kStep = kBinWidth / kPerBin;
  constexpr int kLowest = -250;
  constexpr int kHighest = 40;
  const auto normal = tabulate(kBins * kPerBin + kHighest - kLowest + 1, [&](std::size_t k) {
    return normal_cdf((kFirstEdge + (static_cast<double>(k) - kHighest) * kStep) /
                      std::sqrt(variance + 1e-4));
  });
  std::array<double, kBins + 1> below{};
  for (int step = kLowest; step <= kHighest; ++step) {
    const double density = std::exp(df / 2 * (step * kStep - std::exp(step * kStep)));
    for (int edge = 0; edge <= kBins; ++edge)
      below[edge] += density * normal[edge * kPerBin + kHighest - step];
  }
  Histogram shares{};
  for (int bin = 0; bin < kBins; ++bin)
    shares[bin] = (below[bin + 1] - below[bin]) / (below.back() - below.front());
  return shares;
}

}  // namespace

/// DESeq2 simulates the likelihood and so must smooth it, which moves its peak. Here it is exact, and
/// smoothed alike.
double variance_by_histogram(std::span<const double> residuals, double df) {
  constexpr std::size_t kTried = 200;
  constexpr double kMost = 8;
  Histogram observed{};
  for (const double residual : residuals) {
    const double bin = (residual - kFirstEdge) / kBinWidth;
    if (bin > 0 && bin < kBins) ++observed[static_cast<std::size_t>(bin)];
  }
  const auto variances =
      tabulate(kTried, [](std::size_t k) { return kMost * static_cast<double>(k) / (kTried - 1); });
  const auto likelihoods = tabulate(kTried, [&](std::size_t k) {
    const Histogram shares = expected_shares(variances[k], df);
    double total = 0;
    for (int bin = 0; bin < kBins; ++bin) total += observed[bin] * std::log(shares[bin] + 1e-4);
    return total;
  });
  const Polyline smooth = local_parabolas(variances, likelihoods, std::vector<double>(kTried, 1), 0.2);
  return std::max(smooth.x[std::ranges::max_element(smooth.y) - smooth.y.begin()], kLeastPriorVariance);
}

/// Gamma regression, again and again without the features that lie far from the last curve.
std::optional<DispersionPrior::Hyperbola> DispersionPrior::fit_hyperbola(
    std::span<const double> means, std::span<const double> dispersions) {
  const auto at = [&](Hyperbola curve, std::size_t i) { return curve.level + curve.excess / means[i]; };
  const auto change = [](Hyperbola a, Hyperbola b) {
    return std::hypot(std::log(a.level / b.level), std::log(a.excess / b.excess));
  };
  Hyperbola curve{0.1, 1};
  for (int round = 0; round <= 10; ++round) {
    const Hyperbola screen = curve;
    for (int step = 0; step < 25; ++step) {
      double w = 0, wx = 0, wxx = 0, wy = 0, wxy = 0;
      for (std::size_t i = 0; i < means.size(); ++i) {
        const double ratio = dispersions[i] / at(screen, i);
        if (ratio <= 1e-4 || ratio >= 15) continue;
        const double weight = 1 / (at(curve, i) * at(curve, i));
        const double x = 1 / means[i];
        w += weight;
        wx += weight * x;
        wxx += weight * x * x;
        wy += weight * dispersions[i];
        wxy += weight * x * dispersions[i];
      }
      const Hyperbola last = curve;
      curve.excess = (w * wxy - wx * wy) / (w * wxx - wx * wx);
      curve.level = (wy - curve.excess * wx) / w;
      if (change(curve, last) < 1e-5) break;
    }
    const bool is_positive = curve.level > 0 && curve.excess > 0;
    if (!is_positive) return std::nullopt;
    if (change(curve, screen) < 1e-3) return curve;
  }
  return std::nullopt;
}

DispersionPrior::DispersionPrior(std::span<const double> all_means, std::span<const double> all_dispersions,
                                 double residual_df) {
  std::vector<double> means;
  std::vector<double> dispersions;
  for (std::size_t i = 0; i < all_means.size(); ++i) {
    if (!(all_dispersions[i] > kInformative)) continue;
    means.push_back(all_means[i]);
    dispersions.push_back(all_dispersions[i]);
  }
  if (means.empty()) {
    local_ = {{0}, {std::log(kLeast)}};
    return;
  }
  const auto logs = [](const std::vector<double>& values) {
    return tabulate(values.size(), [&](std::size_t i) { return std::log(values[i]); });
  };
  hyperbola_ = fit_hyperbola(means, dispersions);
  if (!hyperbola_) local_ = local_parabolas(logs(means), logs(dispersions), means, 0.7);
  auto residuals =
      tabulate(means.size(), [&](std::size_t i) { return std::log(dispersions[i] / trend(means[i])); });
  if (residual_df <= 3) variance_ = variance_by_histogram(residuals, residual_df);
  scatter_ = kNormalMadScale * median_absolute_deviation(residuals);
  if (residual_df > 3)
    variance_ = std::max(scatter_ * scatter_ - trigamma(residual_df / 2), kLeastPriorVariance);
}

double DispersionPrior::trend(double mean) const {
  return hyperbola_ ? hyperbola_->level + hyperbola_->excess / mean : std::exp(local_.at(std::log(mean)));
}

bool DispersionPrior::is_outlying(double dispersion, double mean) const {
  return std::log(dispersion / trend(mean)) > 2 * scatter_;
}

DispersionEstimator::DispersionEstimator(const Terms& terms, const std::vector<double>& size_factors,
                                         const std::vector<double>& weights)
    : model_(terms, size_factors, weights),
      unweighted_(terms),
      size_factors_(size_factors),
      weights_(weights),
      normalised_(size_factors.size()) {
  const auto cells = unweighted_.cells();
  weights_.resize(cells.size(), 1);
  has_mean_for_each_cell_ =
      weights.empty() && std::set(cells.begin(), cells.end()).size() == unweighted_.parameters();
  unweighted_.weigh(std::vector<double>(cells.size(), 1));
}

double DispersionEstimator::bounded(double dispersion) const {
  return std::clamp(dispersion, kLeast, std::max(10.0, static_cast<double>(size_factors_.size())));
}

/// The lower of two estimates by moments: about the design's least-squares fit, and about the mean.
double DispersionEstimator::rough_dispersion(std::span<const double> counts) {
  const auto samples = static_cast<double>(counts.size());
  double inverse_sizes = 0;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    normalised_[j] = counts[j] / size_factors_[j];
    inverse_sizes += 1 / size_factors_[j];
  }
  mean_ = std::inner_product(normalised_.begin(), normalised_.end(), weights_.begin(), 0.0) / samples;
  fitted_ = normalised_;
  unweighted_.solve(fitted_);
  double excess = 0;
  double squares = 0;
  for (std::size_t j = 0; j < counts.size(); ++j) {
    const double fitted = std::max(fitted_[j], 1.0);
    excess += ((normalised_[j] - fitted) * (normalised_[j] - fitted) - fitted) / (fitted * fitted);
    const double gap = weights_[j] * normalised_[j] - mean_;
    squares += gap * gap;
  }
  return bounded(std::min(excess / (samples - static_cast<double>(unweighted_.parameters())),
                          (squares / (samples - 1) - mean_ * inverse_sizes / samples) / (mean_ * mean_)));
}

double DispersionEstimator::load(std::span<const double> counts) {
  rough_ = rough_dispersion(counts);
  model_.start(counts, kLeastMean);
  if (has_mean_for_each_cell_) {
    for (std::size_t j = 0; j < counts.size(); ++j) model_.means()[j] = fitted_[j] * size_factors_[j];
  } else {
    model_.fit(rough_, 1e-6);
  }
  return mean_;
}

double DispersionEstimator::own() {
  if (rough_ == kLeast) return rough_;
  const auto likelihood = [&](double log) {
    return model_.adjusted_likelihood(GammaRatio(std::exp(log)), Weighing::share);
  };
  const Peak peak = find_peak(likelihood, std::log(rough_), std::log(kLeast), std::log(bounded(HUGE_VAL)));
  // DESeq2 keeps the rough estimate unless the likelihood gains a millionth of itself.
  return peak.value - peak.start_value < 1e-6 * std::abs(peak.start_value) ? rough_ : std::exp(peak.x);
}

double DispersionEstimator::shrunken(double own, const DispersionPrior& prior) {
  if (prior.is_outlying(own, mean_)) return own;
  const double centre = std::log(prior.trend(mean_));
  const auto posterior = [&](double log) {
    return model_.adjusted_likelihood(GammaRatio(std::exp(log)), Weighing::share) -
           (log - centre) * (log - centre) / (2 * prior.variance());
  };
  const double start = std::log(own) > centre - std::log(10.0) ? std::log(own) : centre;
  return std::exp(find_peak(posterior, start, std::log(kLeast), std::log(bounded(HUGE_VAL))).x);
}

}  // namespace foldrank
