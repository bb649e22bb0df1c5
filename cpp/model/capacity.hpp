#pragma once

// What a design could do with complete data, before any is fitted.

#include <optional>
#include <vector>

#include "model/design.hpp"
#include "model/question.hpp"

namespace foldrank {

struct Capacity {
  double residual_df = 0;
  double unscaled_variance = 0;  ///< The total over the contrasts that can be estimated.
  double leverage = 0;  ///< The largest that a sample has. Its inverse is the size of the smallest group.
};

/// Nothing if the design cannot answer one of the questions. It can answer a joint one if it can estimate any
/// of its contrasts.
std::optional<Capacity> capacity_of(const Design& design, const std::vector<Question>& questions);

}  // namespace foldrank
