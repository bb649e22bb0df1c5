#pragma once

#include <cstddef>
#include <vector>

#include "base/matrix.hpp"
#include "model/design.hpp"
#include "model/group_effect.hpp"

namespace foldrank {

struct Stray {
  std::size_t column;
  double correlation;  ///< With the study's most typical sample.
  double usual;        ///< The median of that among the samples that are no strays.
};

/// Samples of any tissue agree on which features are high and which low. These do not, as when a column was
/// sorted or shifted apart from its ids. There are none among ratios, or where the rest agree little.
/// `pooled` is of the samples that have a group.
std::vector<Stray> find_strays(const Matrix& values, const Factor& group, const PooledMoments& pooled);

}  // namespace foldrank
