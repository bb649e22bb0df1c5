#include "numeric/chebyshev.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "numeric/dot.hpp"

namespace foldrank {
namespace {

/// Each polynomial at the nodes.
const std::array<ChebyshevRow, kChebyshevTerms>& polynomials() {
  static const auto table = [] {
    std::array<ChebyshevRow, kChebyshevTerms> values{};
    for (std::size_t degree = 0; degree < kChebyshevTerms; ++degree) {
      for (std::size_t k = 0; k < kChebyshevTerms; ++k)
        values[degree][k] =
            std::cos(std::numbers::pi * static_cast<double>(degree * (2 * k + 1)) / (2 * kChebyshevTerms));
    }
    return values;
  }();
  return table;
}

/// One over the polynomial's sum of squares at the nodes.
double share_of(std::size_t degree) { return (degree == 0 ? 1.0 : 2.0) / kChebyshevTerms; }

}  // namespace

const ChebyshevRow& chebyshev_nodes() { return polynomials()[1]; }

ChebyshevRow weights_at_nodes(const ChebyshevRow& sums) {
  ChebyshevRow weights{};
  for (std::size_t degree = 0; degree < kChebyshevTerms; ++degree)
    add_multiple(weights, share_of(degree) * sums[degree], polynomials()[degree]);
  return weights;
}

ChebyshevRow series_through(const ChebyshevRow& values) {
  ChebyshevRow series{};
  for (std::size_t degree = 0; degree < kChebyshevTerms; ++degree)
    series[degree] = share_of(degree) * dot(values, polynomials()[degree]);
  return series;
}

/// Clenshaw's recurrence.
double series_at(const ChebyshevRow& series, double place) {
  double next = 0;
  double after = 0;
  for (std::size_t degree = kChebyshevTerms - 1; degree > 0; --degree)
    after = std::exchange(next, series[degree] - after + 2 * place * next);
  return series[0] - after + place * next;
}

}  // namespace foldrank
