#include "signature/linear_score.hpp"

#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// With the count as divisor, as in training.
double deviation(std::span<const double> values) {
  return std::sqrt(variance(values) * (values.size() - 1.0) / values.size());
}

}  // namespace

std::vector<double> score_columns(const Matrix& matrix, const LinearScore& score) {
  std::vector<double> scores(matrix.columns());
  for (std::size_t k = 0; k < score.rows.size(); ++k) {
    if (score.weights[k] == 0) continue;
    const auto values = matrix.row(score.rows[k]);
    const double weight = score.weights[k] / score.scales[k];
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!is_missing(values[i])) scores[i] += weight * (values[i] - score.centres[k]);
    }
  }
  return scores;
}

LinearScore standardised_to(const Matrix& matrix, LinearScore score) {
  for (std::size_t k = 0; k < score.rows.size(); ++k) {
    const std::vector<double> values = present_values(matrix.row(score.rows[k]));
    score.centres[k] = mean(values);
    score.scales[k] = deviation(values);
    if (!(score.scales[k] > 0)) score.weights[k] = 0;
  }
  const double spread = deviation(score_columns(matrix, score));
  for (double& weight : score.weights) weight = spread > 0 ? weight / spread : 0;
  return score;
}

Departures departures_of(const Matrix& matrix, const LinearScore& score) {
  const auto by_feature = [&](auto value) { return present_values(tabulate(score.rows.size(), value)); };
  const auto departure = [&](auto value) {
    std::vector<double> leanings = by_feature([&](std::size_t k) {
      return (value(k) - score.centres[k]) / std::copysign(score.scales[k], score.weights[k]);
    });
    const double distance =
        median(tabulate(leanings.size(), [&](std::size_t k) { return std::abs(leanings[k]); }));
    return Departure{.distance = distance, .scatter = median_absolute_deviation(leanings)};
  };
  const LinearScore here = standardised_to(matrix, score);
  Departures result{
      .columns = {},
      .cohort = departure([&](std::size_t k) { return here.centres[k]; }),
      .spread = median(by_feature([&](std::size_t k) { return here.scales[k] / score.scales[k]; }))};
  for (std::size_t i = 0; i < matrix.columns(); ++i)
    result.columns.push_back(departure([&](std::size_t k) { return matrix.row(score.rows[k])[i]; }));
  return result;
}

}  // namespace foldrank
