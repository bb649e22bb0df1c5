#pragma once

#include <cstddef>
#include <span>

#include "numeric/lanes.hpp"

namespace foldrank {

inline double dot(std::span<const double> a, std::span<const double> b) {
  Lanes first{};
  Lanes second{};
  std::size_t i = 0;
  for (; i + 4 <= a.size(); i += 4) {
    first += load_lanes(&a[i]) * load_lanes(&b[i]);
    second += load_lanes(&a[i + 2]) * load_lanes(&b[i + 2]);
  }
  double result = total(first + second);
  for (; i < a.size(); ++i) result += a[i] * b[i];
  return result;
}

/// sums += factor × values.
inline void add_multiple(std::span<double> sums, double factor, std::span<const double> values) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * values[i];
}

}  // namespace foldrank
