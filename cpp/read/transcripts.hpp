#pragma once

// Counts that a change of isoform does not move: abundances times each gene's mean length over the samples,
// scaled to the library sizes (Soneson, Love and Robinson 2015).

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

/// Where a sample's table has its three measures.
struct QuantityColumns {
  std::size_t count = 0;
  std::size_t abundance = 0;
  std::size_t length = 0;
};

/// Takes one sample at a time, and keeps a few numbers for each gene and one for each sample.
class GeneLengths {
 public:
  explicit GeneLengths(std::size_t genes) : genes_(genes) {}

  /// Sums a sample's rows into their `genes`, and gives its one column of abundances. With no genes, each row
  /// is a gene already, and its length holds even where it was not seen.
  Matrix add(const Matrix& table, QuantityColumns columns, std::span<const std::size_t> genes);
  /// Turns the abundances of all the samples, in the order of their adding, into counts.
  void scale(Matrix& abundances) const;

 private:
  struct Gene {
    double lengths = 0;
    double log_lengths = 0;
    std::size_t seen = 0;
  };

  double mean_length(const Gene& gene) const;

  std::vector<Gene> genes_;
  std::vector<double> library_sizes_;
};

}  // namespace foldrank
