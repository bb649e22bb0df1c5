#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/terms.hpp"

namespace foldrank {

/// Some orders of the samples give a pivot of 0, whose sign rounding would choose anew for every gene.
inline double sign_of_pivot(double pivot, double length) { return pivot < -1e-10 * length ? -1 : 1; }

/// Householder's reflections of an intercept and one factor's indicators, all at once. With K levels they
/// cost a pass over the samples and a system of K equations, where one after another they would cost K
/// passes.
class FactorReflections {
 public:
  /// The last level is the one with no column. None is empty.
  explicit FactorReflections(Blocks levels);

  /// An indicator is the whitened intercept within its level, and 0 elsewhere.
  void decompose(std::vector<double> intercept);
  /// Overwrites whitened values, and gives the part of them that the factor does not explain.
  std::span<double> reflect(std::span<double> values);

 private:
  std::span<double> column(std::size_t j) {
    return std::span(factors_).subspan(j * levels_.count, levels_.count);
  }
  void eliminate(std::span<double> values, std::size_t columns);

  Blocks levels_;
  Members members_;
  std::vector<double> intercept_;
  std::vector<double> weights_;  ///< Each level's total.
  double total_ = 0;
  std::vector<double> factors_;      ///< L and U of the system, column after column.
  std::vector<std::size_t> starts_;  ///< Each column of U is 0 above this row.
  std::vector<double> work_;
};

}  // namespace foldrank
