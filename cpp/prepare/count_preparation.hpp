#pragma once

// From sequencing counts to log-CPM, in place and in edgeR's order: filter, library sizes, TMM, logarithms.

#include <optional>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "prepare/counts.hpp"
#include "prepare/tmm.hpp"

namespace foldrank {

/// All that puts a further library on the scale of those that it was learnt from.
struct CountRecipe {
  TmmReference reference;
  double mean_log_ratio = 0;  ///< To the reference. It makes the factors multiply to 1.
  double mean_size = 0;       ///< Of the libraries. It sets the prior count.
};

struct CountOptions {
  std::optional<double> smallest_group;  ///< For the filter, which is off without it.
  bool pooled_reference = false;         ///< Compare with the mean library, and not with a typical one.
  std::optional<CountRecipe> recipe;     ///< Follow this, and learn nothing.
};

struct PreparedCounts {
  std::optional<CountFilter> filter;
  std::vector<double> totals;   ///< After the filter. The work stops there if one of them is 0.
  std::vector<double> factors;  ///< TMM's.
  std::vector<double> sizes;    ///< Each total times its factor.
  CountRecipe recipe;
};

Steps<PreparedCounts> prepare_counts(Matrix& counts, CountOptions options);

}  // namespace foldrank
