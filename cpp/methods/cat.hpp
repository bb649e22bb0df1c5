#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// The correlation-adjusted t of Zuber and Strimmer (2009): shrinkT, decorrelated across features.
Steps<Scores> score_cat(Scoring scoring);
Obstacle cat_obstacle(const Model& model);

}  // namespace foldrank
