#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "model/design.hpp"

namespace foldrank {

/// Of the values present.
struct GroupSummary {
  double count = 0;
  double mean = 0;     ///< Missing when there are none.
  double squares = 0;  ///< About the mean, and exactly 0 when the values are all equal.
};

GroupSummary moments_of(std::span<const double> row, std::span<const std::size_t> columns);

/// The moments of every feature in every group, ignoring the rest of the design.
class GroupMoments {
 public:
  GroupMoments(const Matrix& matrix, const Factor& group);

  /// One for each level.
  std::span<const GroupSummary> of(std::size_t feature) const {
    return std::span(moments_).subspan(feature * levels_, levels_);
  }

 private:
  std::size_t levels_;
  std::vector<GroupSummary> moments_;
};

}  // namespace foldrank
