#include "signature/panel.hpp"

#include <cmath>

#include "numeric/dot.hpp"
#include "numeric/least_squares.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Of the features' median standard deviation.
constexpr double kOffset = 0.3;

}  // namespace

std::vector<double> panel_strengths(const Training& training) {
  if (training.outcome().time) return training.products();
  const std::vector<double>& scales = training.scales();
  std::vector<double> varying = scales;
  std::erase(varying, 0);
  const double offset = kOffset * median_in_place(varying);
  return tabulate(scales.size(), [&](std::size_t row) {
    return training.products()[row] * scales[row] / (scales[row] + offset);
  });
}

std::vector<LinearScore> fit_panels(const Training& training, std::span<const std::uint32_t> rows,
                                    std::span<const double> strengths) {
  const std::size_t count = rows.size();
  const std::size_t samples = training.samples();
  if (count == 0) return std::vector<LinearScore>(kPanelKinds);
  const auto spreads =
      tabulate(count, [&](std::size_t k) { return strengths[rows[k]] * strengths[rows[k]]; });
  std::vector<double> columns;
  for (const std::uint32_t row : rows) training.append_standardised(row, columns);
  const auto column = [&](std::size_t k) { return std::span(columns).subspan(k * samples, samples); };
  std::vector<double> cross(count * count);
  for (std::size_t k = 0; k < count; ++k) {
    for (std::size_t j = 0; j <= k; ++j)
      cross[k * count + j] = cross[j * count + k] = spreads[k] * spreads[j] * dot(column(k), column(j));
  }
  const auto products =
      tabulate(count, [&](std::size_t k) { return spreads[k] * training.products()[rows[k]]; });

  std::vector<LinearScore> models{training.score_of(rows, picked(strengths, rows), 0)};
  for (const double penalty : kPanelPenalties) {
    std::vector<double> penalised = cross;
    const double ridge = penalty * samples * dot(spreads, spreads);
    for (std::size_t k = 0; k < count; ++k) penalised[k * count + k] += ridge;
    std::vector<double> coefficients = least_squares(penalised, products);
    for (std::size_t k = 0; k < count; ++k) coefficients[k] *= spreads[k];
    models.push_back(training.score_of(rows, coefficients, 0));
  }
  // None is a model of the log odds or hazard, so each stands for its score.
  for (LinearScore& model : models) model.slope = 1;
  return models;
}

}  // namespace foldrank
