#pragma once

#include "model/effect.hpp"
#include "model/group_moments.hpp"
#include "model/question.hpp"

namespace foldrank {

/// The contrast of the groups' means. That is the whole answer if the design is unadjusted, and otherwise
/// gives the average and the sides.
Effect group_effect(const GroupMoments& moments, std::size_t features, const Design& design,
                    const Contrast& contrast);

}  // namespace foldrank
