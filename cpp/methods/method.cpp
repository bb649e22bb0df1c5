#include "methods/method.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "base/quoted.hpp"
#include "numeric/ranks.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

double strength(const Scores& scores, Direction direction, std::size_t feature) {
  const double score = scores.score[feature];
  if (direction == Direction::largest) return score;
  if (direction == Direction::smallest) return -score;
  if (direction == Direction::magnitude) return std::abs(score);
  // P-values too small for a double come first, in the order of their scores.
  const double p = scores.p.value()[feature];
  return p == 0 ? std::abs(score) - std::log(std::numeric_limits<double>::denorm_min()) : -std::log(p);
}

std::string reason_from_fit(const Model& model, std::size_t feature) {
  const Effect& effect = model.effect();
  const Design& design = model.design();
  if (is_missing(effect.average[feature])) return "It has no values.";
  for (const std::size_t level : levels_asked(design, model.question())) {
    if (model.fit().moments().of(feature)[level].count == 0)
      return "It has no values in " + design.group.levels[level] + ".";
  }
  if (is_missing(effect.estimate[feature])) return "Its values cannot compare the groups under this design.";
  if (effect.df[feature] == 0) return "It has too few values to estimate a variance.";
  if (effect.variance[feature] == 0) return "Its values do not vary within the groups.";
  return "The method is not defined for its values.";
}

/// A feature whose values are all the same could never be called, so it is not counted among the tests.
std::vector<double> rates_of_tested(std::span<const double> p, const Effect& effect) {
  const auto is_constant = [&](std::size_t i) { return effect.variance[i] == 0 && p[i] > 1 - 1e-9; };
  const auto rates = false_discovery_rates(
      tabulate(p.size(), [&](std::size_t i) { return is_constant(i) ? kMissing : p[i]; }));
  return tabulate(p.size(), [&](std::size_t i) { return is_constant(i) ? p[i] : rates[i]; });
}

void make_room_for_reasons(Scores& scores) {
  scores.reason.resize(scores.score.size());
  if (scores.reasons.empty()) scores.reasons.emplace_back();
}

}  // namespace

const Method& find_method(std::string_view id) {
  std::string known;
  for (const Method& method : method_table()) {
    if (method.info.id == id) return method;
    known += (known.empty() ? "" : ", ") + method.info.id;
  }
  throw ProblemError(
      {.cause = "There is no method called " + in_quotes(id) + ".", .remedy = "Choose from " + known + "."});
}

Obstacle method_obstacle(const Model& model, std::string_view id) {
  const Method& method = find_method(id);
  const bool is_timed = model.design().follow_up.has_value();
  if (is_timed != (method.info.reach == Reach::survival))
    return is_timed ? "It does not answer a question of time to event." : "It needs a time to event.";
  if (method.info.reach == Reach::two_groups && !model.groups()) return needs_two_groups(model);
  if (method.info.reach != Reach::joint && is_joint(model.question()))
    return "It scores one difference, and this question asks about several together.";
  return method.obstacle ? method.obstacle(model) : std::nullopt;
}

Steps<Scores> score_in_steps(std::string id, Scoring scoring) {
  if (const Obstacle obstacle = method_obstacle(scoring.model, id)) throw ProblemError({.cause = *obstacle});
  const Method& method = find_method(id);
  if (method.score) co_return finish(method.score(scoring), method.info.direction, scoring);
  Scores scores = co_await part(method.steps(scoring), 0, 1);
  co_return finish(std::move(scores), method.info.direction, scoring);
}

Scores score_method(std::string_view id, const Scoring& scoring) {
  return score_in_steps(std::string(id), scoring).finish();
}

Obstacle needs_replicates(const Model& model) {
  if (std::ranges::any_of(model.effect().df, [](double df) { return df > 0; })) return std::nullopt;
  if (model.residual_df() > 0) return "No feature has enough values to estimate a variance.";
  if (is_unadjusted(model.design())) return "A variance cannot be estimated from one sample in each group.";
  return "The design has as many terms as samples, which leaves none to estimate a variance.";
}

Obstacle needs_two_groups(const Model& model) {
  if (model.groups()) return std::nullopt;
  return "It sets the samples of one group against those of another, which this question does not.";
}

void mark_unscored(Scores& scores, std::size_t feature, std::string_view reason) {
  make_room_for_reasons(scores);
  auto known = std::ranges::find(scores.reasons, reason);
  if (known == scores.reasons.end()) known = scores.reasons.emplace(known, reason);
  scores.reason[feature] = static_cast<std::uint8_t>(known - scores.reasons.begin());
  scores.score[feature] = kMissing;
  if (scores.p) (*scores.p)[feature] = kMissing;
}

Scores finish(Scores scores, Direction direction, const Scoring& scoring) {
  if (!scoring.ranking_only) {
    make_room_for_reasons(scores);
    for (std::size_t i = 0; i < scores.score.size(); ++i) {
      if (!is_missing(scores.score[i]) || scores.reason[i] != 0) continue;
      mark_unscored(scores, i, reason_from_fit(scoring.model, i));
    }
    if (scores.p && !scores.fdr) {
      scores.fdr = scoring.options.count_constant ? false_discovery_rates(*scores.p)
                                                  : rates_of_tested(*scores.p, scoring.model.effect());
    }
  }
  if (scores.rank.empty()) {
    scores.rank = ranks_from_strongest(
        tabulate(scores.score.size(), [&](std::size_t i) { return strength(scores, direction, i); }));
  }
  return scores;
}

std::vector<double> false_discovery_rates(std::span<const double> p) {
  const auto order = ascending_order(p);
  std::vector<double> rates(p.size(), kMissing);
  double least = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const std::size_t i = order[rank - 1];
    least = std::min(least, static_cast<double>(order.size()) / static_cast<double>(rank) * p[i]);
    rates[i] = least;
  }
  return rates;
}

}  // namespace foldrank
