#include "methods/all_groups.hpp"

#include <algorithm>
#include <utility>

#include "base/missing.hpp"
#include "methods/moderated_t.hpp"
#include "methods/wad.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// Every other group against the one that the question takes as A, or else the first.
Question against_reference(const Model& model) {
  const Factor& group = model.design().group;
  const std::size_t reference = model.groups() ? model.groups()->a : group.codes[model.columns()[0]];
  Question question;
  for (std::size_t level = 0; level < group.levels.size(); ++level) {
    if (level != reference) question.contrasts.push_back(difference(model.design(), {reference, level}));
  }
  return question;
}

Scores many_class_wad(const Model& model, const Question& question) {
  const std::size_t features = model.matrix().rows();
  std::vector<double> lowest(features);
  std::vector<double> highest(features);
  std::vector<double> intensity;
  double groups = 1;
  model.fit().expect(question);
  for (const Contrast& contrast : question.contrasts) {
    if (!model.fit().can_estimate(contrast)) continue;
    const Effect effect = model.fit().effect({{contrast}}, Scale::prepared);
    if (groups++ == 1) intensity = *effect.mean_a;
    for (std::size_t i = 0; i < features; ++i) {
      lowest[i] = std::min(lowest[i], effect.estimate[i]);
      highest[i] = std::max(highest[i], effect.estimate[i]);
      intensity[i] += is_missing(effect.estimate[i]) ? kMissing : effect.mean_b[i];
    }
  }
  for (double& value : intensity) value /= groups;
  auto range = tabulate(
      features, [&](std::size_t i) { return is_missing(intensity[i]) ? kMissing : highest[i] - lowest[i]; });
  Scores scores = weigh_differences(range, std::move(intensity));
  scores.details.emplace_back("effect", std::move(range));
  scores.parameters.emplace_back("groups", groups);
  for (std::size_t i = 0; i < features; ++i) {
    if (is_missing(scores.score[i]))
      mark_unscored(scores, i, "It has too few values to compare every group.");
  }
  return scores;
}

}  // namespace

AllGroupsScores score_all_groups(const Scoring& scoring) {
  const Model& model = scoring.model;
  const Question question = against_reference(model);
  return {.f = finish(moderated_f(model, question, prior_options(scoring.options)), Direction::significance,
                      scoring),
          .wad = finish(many_class_wad(model, question), Direction::largest, scoring)};
}

}  // namespace foldrank
