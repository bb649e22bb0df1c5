#include "signature/linear_score.hpp"

#include <cmath>

#include "base/missing.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {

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
    score.scales[k] = std::sqrt(variance(values) * (values.size() - 1.0) / values.size());
    if (!(score.scales[k] > 0)) score.weights[k] = 0;
  }
  return score;
}

Resemblance resemblance_of(const Matrix& matrix, const LinearScore& score) {
  const auto over_features = [&](auto value) {
    return median(present_values(tabulate(score.rows.size(), value)));
  };
  const auto distance = [&](double value, std::size_t k) {
    return std::abs(value - score.centres[k]) / score.scales[k];
  };
  const auto of_column = [&](std::size_t i) {
    return over_features([&](std::size_t k) { return distance(matrix.row(score.rows[k])[i], k); });
  };
  const LinearScore here = standardised_to(matrix, score);
  return {.distance = tabulate(matrix.columns(), of_column),
          .shift = over_features([&](std::size_t k) { return distance(here.centres[k], k); }),
          .spread = over_features([&](std::size_t k) { return here.scales[k] / score.scales[k]; })};
}

}  // namespace foldrank
