#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "base/matrix.hpp"
#include "numeric/fetch.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {

/// One value of each of several features, which arithmetic treats at once. Sums then run down the lanes and
/// wait for no other, so a loop over a few dozen samples runs at full speed.
struct Pack {
  static constexpr std::size_t kSize = 8;

  /// One column of these rows.
  static Pack of(const std::array<const double*, kSize>& rows, std::size_t column) {
    return made([&](std::size_t k) { return Lanes{rows[2 * k][column], rows[2 * k + 1][column]}; });
  }
  /// value(feature) for each of these, and 0 in any lanes that are left.
  template <class Value>
  static Pack of_each(std::span<const std::size_t> features, Value value) {
    const auto at = [&](std::size_t lane) -> double {
      return lane < features.size() ? value(features[lane]) : 0;
    };
    return made([&](std::size_t k) { return Lanes{at(2 * k), at(2 * k + 1)}; });
  }
  template <class Make>
  static Pack made(Make make) {
    return {{make(0), make(1), make(2), make(3)}};
  }

  double operator[](std::size_t lane) const {
    double value = 0;
    __builtin_memcpy(&value, reinterpret_cast<const char*>(&lanes) + lane * sizeof value, sizeof value);
    return value;
  }
  void set(std::size_t lane, double value) {
    __builtin_memcpy(reinterpret_cast<char*>(&lanes) + lane * sizeof value, &value, sizeof value);
  }
  /// With 0 for what is missing.
  Pack or_zero() const {
    return made([&](std::size_t k) { return where(is_present(lanes[k]), lanes[k]); });
  }
  /// Its total is that of all the lanes.
  Lanes folded() const { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }
  Pack operator*(double factor) const {
    return made([&](std::size_t k) { return lanes[k] * factor; });
  }
  Pack operator*(const Pack& other) const {
    return made([&](std::size_t k) { return lanes[k] * other.lanes[k]; });
  }
  Pack& operator+=(const Pack& other) {
    return *this = made([&](std::size_t k) { return lanes[k] + other.lanes[k]; });
  }
  Pack& operator-=(const Pack& other) {
    return *this = made([&](std::size_t k) { return lanes[k] - other.lanes[k]; });
  }

  std::array<Lanes, kSize / 2> lanes;
};

inline Pack lower_of(const Pack& a, const Pack& b) {
  return Pack::made([&](std::size_t k) { return lower_of(a.lanes[k], b.lanes[k]); });
}
inline Pack higher_of(const Pack& a, const Pack& b) {
  return Pack::made([&](std::size_t k) { return higher_of(a.lanes[k], b.lanes[k]); });
}

using PackRows = std::array<const double*, Pack::kSize>;

/// The rows of a Pack's worth of features, brought into the cache. The last fills any lanes that are left.
inline PackRows fetch_rows(const Matrix& matrix, std::span<const std::size_t> features) {
  for (const std::size_t feature : features) fetch(matrix.row(feature));
  PackRows rows{};
  for (std::size_t k = 0; k < rows.size(); ++k)
    rows[k] = matrix.row(features[std::min(k, features.size() - 1)]).data();
  return rows;
}

/// Calls visit(some) for each Pack's worth of the features in turn.
template <class Visit>
void for_each_pack(std::span<const std::size_t> features, Visit visit) {
  for (std::size_t first = 0; first < features.size(); first += Pack::kSize)
    visit(features.subspan(first, std::min(Pack::kSize, features.size() - first)));
}

/// These two are those of dot.hpp, for each feature.
inline Pack dot(std::span<const double> a, std::span<const Pack> b) {
  Pack sum{};
  for (std::size_t i = 0; i < a.size(); ++i) sum += b[i] * a[i];
  return sum;
}

inline void add_multiple(std::span<Pack> sums, Pack factor, std::span<const double> values) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += factor * values[i];
}

}  // namespace foldrank
