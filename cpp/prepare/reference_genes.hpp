#pragma once

// Chooses reference genes by geNorm (Vandesompele et al. 2002), for NanoString and qPCR alike.

#include <boost/describe/enum.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"

namespace foldrank {

enum class ReferenceVerdict : std::uint8_t { used, dim, differs, unstable };
BOOST_DESCRIBE_ENUM(ReferenceVerdict, used, dim, differs, unstable)

struct ReferenceGene {
  ReferenceVerdict verdict = ReferenceVerdict::used;
  double stability = 0;  ///< geNorm's M among all the candidates: lower is stabler.
  double difference =
      0;  ///< Between the groups, in log2 units, against the other genes that were then in use.
  bool differs = false;  ///< It may be used even so, where too few are left to tell which is at fault.
};

struct Candidates {
  std::vector<std::size_t> rows;       ///< Each must have a value in every sample.
  bool are_counts = false;             ///< Otherwise they are log2 values.
  std::vector<std::size_t> negatives;  ///< For counts: the rows that give the background.
  std::vector<int> groups;             ///< A code for each sample, or empty.
};

/// One for each candidate. Those near background go first, then those that differ between the groups, though
/// never half of them. geNorm orders the rest, and keeps the number, three or more, at which one more changes
/// the normalisation least.
std::vector<ReferenceGene> choose_reference_genes(const Matrix& values, const Candidates& candidates);

}  // namespace foldrank
