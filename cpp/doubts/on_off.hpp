#pragma once

#include <cstddef>
#include <vector>

#include "model/model.hpp"

namespace foldrank {

/// A feature that most samples of one side have, and none of the other. It has no fold change, and so no
/// score.
struct OnOff {
  std::size_t row;
  double count_a;
  double count_b;
  double p;  ///< Fisher's exact test of the counts, two-sided.
  /// Whether features of its brightness are missed too seldom, in this study, for chance to account for it.
  bool is_plain;
};

/// The plain ones first, and the brightest first among those.
std::vector<OnOff> find_on_off(const Model& model);

}  // namespace foldrank
