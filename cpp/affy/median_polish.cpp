#include "affy/median_polish.hpp"

#include <Eigen/Core>
#include <cmath>

namespace foldrank {
namespace {

constexpr int kMostRounds = 10;
constexpr double kSettled = 0.01;

Eigen::Map<Eigen::ArrayXd> as_array(std::span<double> values) {
  return {values.data(), static_cast<Eigen::Index>(values.size())};
}

}  // namespace

double MedianPolish::centre(std::span<double> effects) {
  const double median = medians_.find(effects);
  as_array(effects) -= median;
  return median;
}

void MedianPolish::summarise(std::span<double> probes, std::span<double> expression) {
  const std::size_t arrays = expression.size();
  probe_effects_.assign(probes.size() / arrays, 0);
  probe_medians_.resize(probe_effects_.size());
  array_medians_.resize(arrays);
  auto array_effects = as_array(expression);
  array_effects.setZero();
  Eigen::Map<Eigen::ArrayXXd> residuals(probes.data(), array_effects.size(), as_array(probe_effects_).size());

  double level = 0;
  double previous = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    medians_.find(probes, arrays, 1, probe_medians_);
    residuals.rowwise() -= as_array(probe_medians_).transpose();
    as_array(probe_effects_) += as_array(probe_medians_);
    level += centre(expression);

    medians_.find(probes, 1, arrays, array_medians_);
    residuals.colwise() -= as_array(array_medians_);
    array_effects += as_array(array_medians_);
    level += centre(probe_effects_);

    const double total = as_array(probes).abs().sum();
    if (total == 0 || std::abs(1 - previous / total) < kSettled) break;
    previous = total;
  }
  array_effects += level;
}

}  // namespace foldrank
