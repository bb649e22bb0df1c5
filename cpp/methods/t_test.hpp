#pragma once

#include "methods/method.hpp"

namespace foldrank {

/// t = effect/se with its two-sided p-value, and the term `df`.
Scores t_scores(const Scoring& scoring, std::span<const double> estimate, std::span<const double> se,
                const SharedColumn& df);

/// u·√variance, by feature.
std::vector<double> standard_errors(const Effect& effect, std::span<const double> variance);

/// Satterthwaite's degrees of freedom, from the squared standard error of each group's mean.
double welch_df(const Effect& effect, std::size_t feature, double a, double b);

Scores score_student(const Scoring& scoring);
Scores score_welch(const Scoring& scoring);
Obstacle welch_obstacle(const Model& model);

}  // namespace foldrank
