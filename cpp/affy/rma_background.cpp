#include "affy/rma_background.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "affy/density_mode.hpp"
#include "base/missing.hpp"
#include "base/problem.hpp"
#include "numeric/distributions.hpp"

namespace foldrank {
namespace {

using Values = std::span<const double>;

Values enough(Values values) {
  if (values.size() >= 2 && std::isfinite(values.back() * values.back())) return values;
  throw ProblemError({.cause = "RMA cannot tell background from signal in this array's intensities.",
                      .remedy = "The array may be blank or damaged. Leave it out."});
}

Values below(Values sorted, double limit) {
  return enough({sorted.begin(), std::ranges::lower_bound(sorted, limit)});
}
Values above(Values sorted, double limit) {
  return enough({std::ranges::upper_bound(sorted, limit), sorted.end()});
}

/// Values below the noise's mean hold no signal, so they give its spread.
double noise_deviation(Values dim, double noise_mean) {
  double squares = 0;
  for (const double value : dim) squares += (value - noise_mean) * (value - noise_mean);
  return std::sqrt(2 * squares / static_cast<double>(dim.size() - 1));
}

double signal_rate(Values bright, double noise_mean) {
  std::vector<double> excess(bright.begin(), bright.end());
  for (double& value : excess) value -= noise_mean;
  return 1 / density_mode(excess);
}

/// The mean of a normal variable, given that it is positive.
double positive_mean(double mean, double deviation) {
  const double z = mean / deviation;
  // Above, the correction is lost in rounding. Below, density and tail both underflow, and a series takes
  // over.
  if (z > 9) return mean;
  if (z < -35) return -deviation / z * (1 - 2 / (z * z) + 10 / (z * z * z * z));
  return mean + deviation * normal_density(z) / normal_cdf(z);
}

}  // namespace

void correct_rma_background(std::span<double> sorted) {
  const double noise_mean = density_mode(below(sorted, density_mode(enough(sorted))));
  const double deviation = noise_deviation(below(sorted, noise_mean), noise_mean);
  const double shift = signal_rate(above(sorted, noise_mean), noise_mean) * deviation * deviation;
  double previous = kMissing;
  double corrected = 0;
  for (double& value : sorted) {
    if (value != previous) corrected = positive_mean(value - noise_mean - shift, deviation);
    previous = value;
    value = corrected;
  }
}

}  // namespace foldrank
