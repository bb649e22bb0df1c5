#pragma once

// A polynomial of a few terms on [−1, 1] is known from its values at as many of Chebyshev's nodes.

#include <array>
#include <cstddef>

namespace foldrank {

inline constexpr std::size_t kChebyshevTerms = 12;
/// One number for each node, or for each degree.
using ChebyshevRow = std::array<double, kChebyshevTerms>;

const ChebyshevRow& chebyshev_nodes();

/// From a weighted sum of each of Chebyshev's polynomials over any points, the weights at the nodes that give
/// the same sums.
ChebyshevRow weights_at_nodes(const ChebyshevRow& sums);

/// The series that has these values at the nodes, and its value elsewhere.
ChebyshevRow series_through(const ChebyshevRow& values);
double series_at(const ChebyshevRow& series, double place);

}  // namespace foldrank
