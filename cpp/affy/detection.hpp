#pragma once

#include <string>
#include <vector>

#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {

struct Detection {
  /// For each probe set. Missing for one without mismatch probes.
  std::vector<double> p;
  /// A letter for each probe set: P (present), M (marginal), A (absent) or ? (no p-value).
  std::string calls;
  double percent_present;
};

/// MAS5's detection calls (Liu et al. 2002): a signed-rank test that perfect matches outshine their
/// mismatches.
Detection detect(const ChipLayout& layout, const Cel& cel);

}  // namespace foldrank
