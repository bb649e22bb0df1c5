#include "prepare/logarithm.hpp"

#include <algorithm>
#include <cmath>

#include "base/missing.hpp"

namespace foldrank {
namespace {

/// An array's signals seldom fall below 1, and are seldom exactly 0.
constexpr double kManyBelowOne = 0.05;
constexpr double kManyZeros = 0.01;
/// Programs that share reads among transcripts give values as low as 1e-8, which mean no more than 0.
constexpr double kLowFloor = 0.01;

/// Rounded down to one digit.
double tidy(double value) {
  const double scale = std::pow(10, -std::floor(std::log10(value)));
  return std::isfinite(scale) ? std::max(1.0, std::floor(value * scale + 1e-9)) / scale : value;
}

}  // namespace

double natural_floor(const Matrix& values, bool known_abundances) {
  double present = 0;
  double zeros = 0;
  double small = 0;
  double tiny = 0;
  double least = 1;
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (const double value : values.row(i)) {
      present += is_missing(value) ? 0 : 1;
      if (!(value < 1)) continue;
      // A background was subtracted, so values near 0 are noise.
      if (value < 0) return 1;
      ++(value == 0 ? zeros : small);
      tiny += value > 0 && value < kLowFloor ? 1 : 0;
      if (value > 0) least = std::min(least, value);
    }
  }
  if (!known_abundances && small < kManyBelowOne * present && zeros < kManyZeros * present) return 1;
  // Where the values are mostly tiny, as proportions are, none is set aside as noise.
  const bool keeps_all = zeros == 0 || tiny > 0.25 * (present - zeros);
  return tidy(keeps_all ? least : std::max(least, kLowFloor));
}

std::size_t floor_and_log2(Matrix& values, Slice rows, double floor) {
  std::size_t raised = 0;
  for (std::size_t i = rows.first; i < end_of(rows, values.rows()); ++i) {
    for (double& value : values.row(i)) {
      raised += value < floor ? 1 : 0;
      // With the value first, std::max keeps a missing one missing.
      value = std::log2(std::max(value, floor));
    }
  }
  return raised;
}

void multiply_rows(Matrix& values, Slice rows, double factor) {
  for (std::size_t i = rows.first; i < end_of(rows, values.rows()); ++i) {
    for (double& value : values.row(i)) value *= factor;
  }
}

}  // namespace foldrank
