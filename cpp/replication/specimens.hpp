#pragma once

// What two studies have in common at the level of samples.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "model/model.hpp"

namespace foldrank {

/// The rows, or the columns, of two matrices that stand for the same things.
struct Matches {
  std::vector<std::size_t> first;
  std::vector<std::size_t> second;
};

/// The columns that hold the same specimen, by their values: a copy, the same array processed again, or a
/// second run. Two samples match if they are far more alike than either is to any other sample, of its own
/// study or the other. That is tried on the values, and on the residuals, from which a platform's own gene
/// levels are gone.
Matches shared_samples(const Model& first, const Model& second, const Matches& genes);

/// For each matched gene, how two measurements of the same specimens agree.
struct Concordance {
  std::vector<double> specimens;    ///< How many have both values.
  std::vector<double> correlation;  ///< Pearson's r across them.
  std::vector<double> low;          ///< Its 95% interval, by Fisher's z.
  std::vector<double> high;
  std::vector<double> difference;  ///< The first's mean less the second's.
};

/// `first_specimens` and `second_specimens` give each column's specimen, counted from 0, or −1 if it has
/// none. The runs of a specimen are averaged.
Concordance concordance_of(const Matrix& first, const Matrix& second, const Matches& genes,
                           std::span<const std::int32_t> first_specimens,
                           std::span<const std::int32_t> second_specimens);

}  // namespace foldrank
