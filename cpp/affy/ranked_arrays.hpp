#pragma once

#include <boost/describe/enum.hpp>
#include <cstdint>
#include <vector>

#include "affy/median_polish.hpp"
#include "base/matrix.hpp"
#include "numeric/ranks.hpp"
#include "prepare/quantile_normalise.hpp"
#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {

BOOST_DEFINE_ENUM_CLASS(MultiArrayMethod, rma, dfw)

/// The most probes × arrays that RankedArrays takes: 1.6 GB of ranks.
inline constexpr std::uint64_t kMaxProbeValues = 400'000'000;

/// RMA and DFW, the two methods that quantile-normalise the arrays together. Add every array, then summarise.
///
/// A normalised value depends only on its rank, and background correction keeps the order. So each array is
/// sorted once and kept as 4-byte ranks, which loses nothing and takes half the memory of its values.
class RankedArrays {
 public:
  /// `layout` must outlive this. Throws ProblemError when there are too few or too many arrays.
  RankedArrays(const ChipLayout& layout, MultiArrayMethod method, std::size_t arrays);

  void add(const Cel& cel, std::size_t column);
  /// Appends the log2 expression of up to `count` more probe sets to the matrix.
  /// Columns for which no array was added are missing.
  void summarise_next(Matrix& expression, std::size_t count);

 private:
  void tabulate_target();

  const ChipLayout* layout_;
  MultiArrayMethod method_;
  Sorter sorter_;
  QuantileTarget target_;
  std::vector<std::vector<std::uint32_t>>
      doubled_ranks_;                 ///< By array, then probe. Doubled, a midrank is whole.
  std::vector<std::size_t> columns_;  ///< By array.
  std::vector<double> log_target_;    ///< By doubled rank.
  MedianPolish polish_;
  std::size_t next_set_ = 0;
  std::size_t next_probe_ = 0;
};

}  // namespace foldrank
