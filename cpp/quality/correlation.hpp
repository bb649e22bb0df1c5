#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

struct SampleCorrelations {
  std::vector<double> values;      ///< Samples by samples.
  std::vector<std::size_t> order;  ///< Like samples together: average linkage on 1 − r.
  /// For each sample, its highest correlations with others, highest first; at most kNearest.
  std::vector<std::vector<double>> nearest;
};

inline constexpr std::size_t kNearest = 3;

/// Pearson's r between samples, each pair over the features that both have. Call `compute` until every
/// column has been covered, then `finish`.
class Correlator {
 public:
  explicit Correlator(const Matrix& values);
  void compute(Slice columns);
  SampleCorrelations finish();

 private:
  struct Totals {
    double sum = 0;
    double squares = 0;
  };

  std::span<const double> centred(std::size_t column) const;
  /// The totals of one column over the features that the other has too.
  Totals shared_totals(std::size_t column, std::size_t other) const;
  std::size_t shared_count(std::size_t a, std::size_t b) const;
  double correlation(std::size_t a, std::size_t b, double products) const;

  std::size_t features_;
  std::size_t samples_;
  /// Column after column, with 0 where missing, so that one matrix product serves every pair.
  std::vector<double> centred_;
  std::vector<std::vector<std::size_t>> missing_rows_;
  std::vector<bool> is_missing_;
  std::vector<Totals> totals_;
  std::vector<double> result_;
};

}  // namespace foldrank
