#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "model/design.hpp"
#include "model/effect.hpp"
#include "model/group_moments.hpp"
#include "model/question.hpp"

namespace foldrank {

/// Each feature's values over all the groups.
struct PooledMoments {
  SharedColumn count;
  SharedColumn mean;      ///< Missing when there are none.
  SharedColumn variance;  ///< Within the groups, and weighted; missing where df is 0.
  SharedColumn df;
};

/// One group's Moments.
struct GroupColumns {
  SharedColumn count;
  SharedColumn mean;
  SharedColumn squares;
  mutable std::optional<SharedColumn> variance = std::nullopt;  ///< Made when a question first needs it.
};

/// The moments of every feature in every group, ignoring the rest of the design.
struct GroupMeans {
  /// `follow` is given the counts so far whenever more rows are done, so that it finds those in the cache.
  GroupMeans(const Matrix& matrix, const Design& design,
             const std::function<void(std::span<const double>)>& follow = {});

  /// The average and the two sides, which are the same under any design.
  Effect sides(const Contrast& contrast) const;
  /// Adds the contrast of the groups' means, which is the whole answer if the design is unadjusted.
  void answer(const Contrast& contrast, Effect& effect) const;

  std::vector<double> weights;
  std::vector<GroupColumns> groups;
  PooledMoments pooled;
};

}  // namespace foldrank
