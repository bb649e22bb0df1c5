#include "methods/method.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "base/missing.hpp"
#include "base/problem.hpp"
#include "base/quoted.hpp"
#include "model/group_effect.hpp"
#include "numeric/ranks.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

std::vector<double> strengths_of(const Scores& scores, Direction direction) {
  const std::span<const double> score = scores.score;
  if (direction == Direction::largest) return scores.score;
  if (direction == Direction::smallest)
    return tabulate(score.size(), [&](std::size_t i) { return -score[i]; });
  if (direction == Direction::magnitude)
    return tabulate(score.size(), [&](std::size_t i) { return std::abs(score[i]); });
  // P-values too small for a double come first, in the order of their scores.
  return tabulate(score.size(), [&](std::size_t i) {
    const double p = scores.p.value()[i];
    return p == 0 ? std::abs(score[i]) - std::log(std::numeric_limits<double>::denorm_min()) : -std::log(p);
  });
}

std::string reason_from_fit(const Model& model, std::size_t feature) {
  const Effect& effect = model.effect();
  const Design& design = model.design();
  if (is_missing(effect.average[feature])) return "It has no values.";
  for (const std::size_t level : levels_asked(design, model.question())) {
    if (model.fit().moments().groups[level].count[feature] == 0)
      return "It has no values in " + design.group.levels[level] + ".";
  }
  if (is_missing(effect.estimate[feature])) return "Its values cannot compare the groups under this design.";
  if (effect.df[feature] == 0) return "It has too few values to estimate a variance.";
  if (effect.variance[feature] == 0) return "Its values do not vary within the groups.";
  return "The method is not defined for its values.";
}

/// Nothing, unless `order` lists all the p-values present, from the largest to the smallest.
std::optional<std::vector<double>> rates_in_order(std::span<const double> p,
                                                  std::span<const std::uint32_t> order) {
  std::vector<double> rates(p.begin(), p.end());
  const auto count = static_cast<double>(count_present(p));
  double rank = count;
  double last = HUGE_VAL;
  double least = 1;
  for (const std::uint32_t i : order) {
    if (!(p[i] <= last)) [[unlikely]] {
      if (is_missing(p[i])) continue;
      return std::nullopt;
    }
    last = p[i];
    const double rate = count / rank-- * last;
    rates[i] = least = rate < least ? rate : least;
  }
  return rank == 0 ? std::optional(std::move(rates)) : std::nullopt;
}

/// The p-values mostly fall as the strengths rise, and then the order of those spares a second sort.
std::vector<double> rates_by_strength(std::span<const double> p,
                                      std::span<const std::uint32_t> weakest_first) {
  auto rates = rates_in_order(p, weakest_first);
  return rates ? std::move(*rates) : false_discovery_rates(p);
}

/// A feature whose values are all the same could never be called, so it is not counted among the tests.
std::vector<double> rates_of_tested(std::span<const double> p, const Scoring& scoring,
                                    std::span<const std::uint32_t> weakest_first) {
  if (scoring.options.count_constant) return rates_by_strength(p, weakest_first);
  const std::span<const double> variance = scoring.model.effect().variance;
  if (!any_up_to(variance, 0)) return rates_by_strength(p, weakest_first);
  const auto is_constant = [&](std::size_t i) { return variance[i] == 0 && p[i] > 1 - 1e-9; };
  auto rates = rates_by_strength(
      tabulate(p.size(), [&](std::size_t i) { return is_constant(i) ? kMissing : p[i]; }), weakest_first);
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (is_constant(i)) rates[i] = p[i];
  }
  return rates;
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

void add_term(Scores& scores, std::string name, const SharedColumn& values) {
  if (is_level(*values)) {
    scores.parameters.emplace_back(std::move(name), values[0]);
  } else {
    scores.details.emplace_back(std::move(name), values);
  }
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
    const std::span<const double> score = scores.score;
    for (std::size_t i = 0, left = score.size() - count_present(score); left > 0; ++i) {
      if (!is_missing(score[i])) continue;
      --left;
      if (scores.reason[i] == 0) mark_unscored(scores, i, reason_from_fit(scoring.model, i));
    }
  }
  std::vector<std::uint32_t> weakest_first;
  if (scores.rank.empty()) {
    const auto strengths = strengths_of(scores, direction);
    weakest_first = ascending_order(strengths);
    scores.rank = ranks_from_strongest(strengths, weakest_first);
  }
  if (!scoring.ranking_only && scores.p && !scores.fdr)
    scores.fdr = rates_of_tested(*scores.p, scoring, weakest_first);
  return scores;
}

std::vector<double> false_discovery_rates(std::span<const double> p) {
  auto order = ascending_order(p);
  std::ranges::reverse(order);
  return rates_in_order(p, order).value();
}

}  // namespace foldrank
