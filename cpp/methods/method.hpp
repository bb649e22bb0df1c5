#pragma once

// What a method is. To add one, write its scoring function in a file of its own and give it a row in
// table.cpp. The function fills `score`, and may fill `p`, `details` and `parameters`; finish() does the
// rest.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/steps.hpp"
#include "methods/info.hpp"
#include "methods/scores.hpp"
#include "model/model.hpp"

namespace foldrank {

/// What a method is asked to score.
struct Scoring {
  const Model& model;
  MethodOptions options = {};
  /// Only `score` and `rank` will be read, so p-values, details and reasons may be left out.
  bool ranking_only = false;
};

/// The sentence that says why a method cannot apply to a design or size, if it cannot.
using Obstacle = std::optional<std::string>;

struct Method {
  MethodInfo info;
  Scores (*score)(const Scoring&) = nullptr;
  Steps<Scores> (*steps)(Scoring) = nullptr;     ///< In place of `score`, for stepwise work.
  Obstacle (*obstacle)(const Model&) = nullptr;  ///< Null if the method always applies.
};

std::span<const Method> method_table();

/// These throw ProblemError for an unknown id, and score_method also for an obstacle.
const Method& find_method(std::string_view id);
Obstacle method_obstacle(const Model& model, std::string_view id);
Scores score_method(std::string_view id, const Scoring& scoring);
Steps<Scores> score_in_steps(std::string id, Scoring scoring);

/// The obstacle of any method that estimates a variance.
Obstacle needs_replicates(const Model& model);
/// The obstacle of any method that sets one group's samples against another's.
Obstacle needs_two_groups(const Model& model);

/// Adds a term of the method's formula: as a parameter if it is the same for every feature, or else as a
/// detail.
void add_term(Scores& scores, std::string name, const SharedColumn& values);

/// Takes a feature's score away, and says why. Reasons that the fit shows are filled in by finish().
void mark_unscored(Scores& scores, std::size_t feature, std::string_view reason);

/// Adds ranks (unless the method gave its own), the FDR, and a reason for each feature without a score.
Scores finish(Scores scores, Direction direction, const Scoring& scoring);

/// Benjamini and Hochberg's adjustment, over the p-values present.
std::vector<double> false_discovery_rates(std::span<const double> p);

}  // namespace foldrank
