#pragma once

// Resamples are halves of the study. A statistic varies between halves about as much as it would between
// repeats of the whole study, and unlike in a bootstrap no sample appears twice, which would shrink the very
// variances that most methods divide by.

#include "stability/variants.hpp"

namespace foldrank {

struct Resampling {
  /// The columns that each resample leaves out. No resample is repeated, so a small study has few.
  std::vector<ColumnList> left_out;
  /// Whether resamples 0 and 1, 2 and 3, and so on share no sample. If not, the study is too small to halve,
  /// and each resample keeps as few samples as can still estimate a variance.
  bool halves = false;
};

/// Up to `count` resamples, which keep subjects and pairs whole and take their share of every group and
/// batch. Throws ProblemError if no sample can be spared.
Resampling draw_resamples(const Design& design, const Question& question, std::size_t count,
                          std::uint32_t seed);

}  // namespace foldrank
