#pragma once

// t statistics whose variances are shrunk towards a prior. For counts, modT and TREAT use voom's fit.

#include "methods/method.hpp"
#include "model/prior.hpp"

namespace foldrank {

/// These two add the details `low` and `high` (the 95% interval of the effect) and `b` (the log odds).
Scores score_moderated_t(const Scoring& scoring);
Scores score_moderated_t_with_trend(const Scoring& scoring);

Scores score_treat(const Scoring& scoring);

Scores score_ibmt(const Scoring& scoring);
Obstacle ibmt_obstacle(const Model& model);

/// How much a question's contrasts together lower the residual sum of squares of the model's fit, for each of
/// their degrees of freedom, over the moderated variance.
Scores moderated_f(const Model& model, const Question& question, PriorOptions options);

PriorOptions prior_options(const MethodOptions& options, bool trend = false);

}  // namespace foldrank
