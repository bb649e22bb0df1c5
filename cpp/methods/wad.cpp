#include "methods/wad.hpp"

#include <cmath>
#include <utility>

#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

std::vector<double> intensities(const Effect& effect) {
  return tabulate(effect.estimate.size(),
                  [&](std::size_t i) { return (effect.mean_a[i] + effect.mean_b[i]) / 2; });
}

std::pair<double, double> extremes(std::span<const double> values) {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (const double value : values) {
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  return {lowest, highest};
}

/// w as a score, with its terms.
Scores weights_of(std::vector<double> intensity) {
  const auto [lowest, highest] = extremes(intensity);
  Scores scores{.score = wad_weights(intensity)};
  scores.details.emplace_back("intensity", std::move(intensity));
  scores.parameters = {{"minIntensity", lowest}, {"maxIntensity", highest}};
  return scores;
}

}  // namespace

std::vector<double> wad_weights(std::span<const double> intensity) {
  const auto [lowest, highest] = extremes(intensity);
  return tabulate(intensity.size(), [&](std::size_t i) {
    return intensity[i] == highest ? 1 : (intensity[i] - lowest) / (highest - lowest);
  });
}

Scores weigh_differences(std::span<const double> difference, std::vector<double> intensity) {
  Scores scores = weights_of(std::move(intensity));
  scores.details.emplace_back("w", scores.score);
  for (std::size_t i = 0; i < difference.size(); ++i) scores.score[i] *= difference[i];
  return scores;
}

Scores score_ad(const Scoring& scoring) { return {.score = *scoring.model.effect().estimate}; }

Scores score_w(const Scoring& scoring) { return weights_of(intensities(scoring.model.effect())); }

Scores score_wad(const Scoring& scoring) {
  const Effect& effect = scoring.model.effect();
  return weigh_differences(effect.estimate, intensities(effect));
}

}  // namespace foldrank
