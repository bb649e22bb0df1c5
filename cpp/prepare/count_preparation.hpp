#pragma once

// From sequencing counts to log-CPM, in place and in edgeR's order: filter, library sizes, TMM, logarithms.

#include <cstddef>
#include <optional>
#include <vector>

#include "base/matrix.hpp"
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

class CountPreparation {
 public:
  /// Filters `counts`, which must outlive this.
  CountPreparation(Matrix& counts, const CountOptions& options);

  /// Does a little more, and returns the share that is done: 1 at the end.
  double advance();
  PreparedCounts result() const { return result_; }

 private:
  void find_reference();
  void compare_libraries();
  void take_logarithms();

  Matrix* counts_;
  bool learning_;
  PreparedCounts result_;
  std::vector<std::size_t> counted_rows_;
  std::vector<double> quartiles_;
  std::vector<double> log_ratios_;
  std::size_t rows_logged_ = 0;
};

}  // namespace foldrank
