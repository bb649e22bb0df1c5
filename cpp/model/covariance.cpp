#include "model/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"

namespace foldrank {

void append_unless_zero(std::vector<double>& list, std::span<const double> tag) {
  if (std::ranges::any_of(tag, [](double part) { return part != 0; }))
    list.insert(list.end(), tag.begin(), tag.end());
}

SparseContrast::SparseContrast(const Contrast& contrast, std::span<const double> units)
    : coefficients_(contrast.size()) {
  for (std::size_t k = 0; k < contrast.size(); ++k) {
    if (contrast[k] != 0) weights_.push_back({k, contrast[k]});
    negligible_ += 1e-6 * std::abs(contrast[k]) * units[k];
  }
}

double SparseContrast::of(std::span<const double> coefficients) const {
  double total = 0;
  for (const auto [coefficient, value] : weights_) total += value * coefficients[coefficient];
  return total;
}

double SparseContrast::unscaled_se(const Covariance& covariance) const {
  for (std::size_t start = 0; start < covariance.aliased.size(); start += coefficients_) {
    if (std::abs(of(std::span(covariance.aliased).subspan(start))) > negligible_) return kMissing;
  }
  double variance = 0;
  if (!covariance.own.empty()) {
    for (const auto [coefficient, value] : weights_) variance += value * value * covariance.own[coefficient];
  }
  for (std::size_t start = 0; start < covariance.shared.size(); start += coefficients_) {
    const double part = of(std::span(covariance.shared).subspan(start));
    variance += part * part;
  }
  return std::isfinite(variance) && variance > 0 ? std::sqrt(variance) : kMissing;
}

}  // namespace foldrank
