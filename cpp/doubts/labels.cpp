#include "doubts/labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "doubts/placing.hpp"
#include "model/group_effect.hpp"
#include "numeric/distributions.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

constexpr int kMostRounds = 7;
/// How many other groups each sample is tried against.
constexpr std::size_t kNearestGroups = 2;
/// Features × samples, over all the pairs of groups that are tried.
constexpr std::size_t kMostWork = 4'000'000;
/// How far towards the other group a sample must lie.
constexpr double kLeastPosition = 0.7;
/// The chance that any sample lies so far from its own group.
constexpr double kChance = 1e-3;
constexpr double kLeastDeviations = 5.5;
/// Up to four groups, chance seldom misleads, and the other groups are too few to tell their spread.
constexpr double kFewPairs = 6;
/// Enough for others, once one sample has shown that these groups have wrong labels.
constexpr double kFollowingDeviations = 4;
/// A split that rests on fewer features, as one by sex does, says little about the labels.
constexpr double kFewestFeatures = 8;

using Columns = std::vector<std::size_t>;
using Pair = std::array<std::size_t, 2>;

struct Study {
  Placer placer;
  const std::vector<Columns>& groups;
  double pairs;  ///< Of groups that could have been tried, each of which is a chance to be wrong.
};

std::vector<double> positions(std::span<const Placed> samples, auto is_wanted) {
  std::vector<double> found;
  for (const Placed& sample : samples) {
    if (is_wanted(sample) && !is_missing(sample.position())) found.push_back(sample.position());
  }
  return found;
}

/// Clears the suspects that now lie on their own side, and suspects the few that lie furthest on the wrong
/// one. While wrong labels blur the line, sound samples stray a little too. True if anything changed.
FOLDRANK_HOT bool revise_suspects(std::vector<Placed>& samples) {
  const auto stray = [](const Placed* sample) {
    return (sample->position() - 0.5) * (sample->side == 0 ? 1 : -1);
  };
  bool changed = false;
  std::vector<Placed*> strays;
  for (Placed& sample : samples) {
    if (!(stray(&sample) > 0))
      changed |= std::exchange(sample.is_suspect, false);
    else if (!sample.is_suspect)
      strays.push_back(&sample);
  }
  std::ranges::sort(strays, std::greater{}, stray);
  strays.resize(std::min(strays.size(), 1 + samples.size() / 10));
  for (Placed* sample : strays) sample->is_suspect = true;
  return changed || !strays.empty();
}

/// Whether a column of the sheet splits the samples as the suspects would, which then need no other cause.
FOLDRANK_HOT bool is_split_by(const Factor& column, const std::vector<Placed>& samples) {
  std::map<std::int32_t, bool> side_of;
  for (const Placed& sample : samples) {
    const bool side = (sample.side == 1) != sample.is_suspect;
    if (side_of.emplace(column.codes[sample.column], side).first->second != side) return false;
  }
  return side_of.size() == 2;
}

/// The variance of positions within groups.
struct Scatter {
  double squares = 0;
  double df = 0;

  void add(const std::vector<double>& group) {
    if (group.size() < 2) return;
    squares += variance(group) * static_cast<double>(group.size() - 1);
    df += static_cast<double>(group.size() - 1);
  }
};

/// Of the other groups, along the line between these two. A sample beyond `reach` of its group's median is
/// left out, since it may have a wrong label too.
Scatter scatter_of_others(const Study& study, std::vector<Placed> samples, Pair levels, double reach) {
  std::vector<std::size_t> starts{samples.size()};
  for (std::size_t level = 0; level < study.groups.size(); ++level) {
    if (level == levels[0] || level == levels[1]) continue;
    // As suspects of a unit apart, they are placed on the whole line and do not move it.
    for (const std::size_t j : study.groups[level])
      samples.push_back({j, study.placer.values.columns(), 0, true});
    starts.push_back(samples.size());
  }
  study.placer.place(samples);
  Scatter scatter;
  for (std::size_t k = 1; k < starts.size(); ++k) {
    const auto group = std::span(samples).first(starts[k]).subspan(starts[k - 1]);
    const double middle = median(positions(group, [](const Placed&) { return true; }));
    scatter.add(positions(group, [&](const Placed& s) { return std::abs(s.position() - middle) < reach; }));
  }
  return scatter;
}

double least_deviations(double tries, double df) {
  return std::max(kLeastDeviations, t_upper_quantile(kChance / tries, df));
}

/// Those of the suspects that are plainly in the other group. The rest count towards their own group's
/// spread.
FOLDRANK_HOT std::vector<Resemblance> confirm(const Study& study, std::vector<Placed>& samples, Pair levels) {
  std::array<double, 2> centres{};
  for (const int side : {0, 1}) {
    centres[side] =
        mean(positions(samples, [&](const Placed& s) { return s.side == side && !s.is_suspect; }));
  }
  if (!(centres[1] > centres[0])) return {};
  const auto towards_other = [&](const Placed& sample) {
    return (sample.position() - centres[sample.side]) / (centres[1 - sample.side] - centres[sample.side]);
  };
  for (Placed& sample : samples)
    sample.is_suspect = sample.is_suspect && towards_other(sample) >= kLeastPosition;

  std::array<double, 2> variances{};
  Scatter within;
  for (const int side : {0, 1}) {
    const auto own = positions(samples, [&](const Placed& s) { return s.side == side && !s.is_suspect; });
    const auto all = std::ranges::count(samples, side, &Placed::side);
    if (own.size() < 2 || std::cmp_less(3 * own.size(), 2 * all)) return {};
    variances[side] = variance(own);
    within.add(own);
  }
  const double gap = centres[1] - centres[0];
  double furthest = 0;
  std::vector<Resemblance> found;
  for (const Placed& sample : samples) {
    const double spread = std::sqrt(std::max(within.squares / within.df, variances[sample.side])) / gap;
    const double deviations = std::min(towards_other(sample), 1.0) / spread;
    if (sample.is_suspect && deviations >= kFollowingDeviations) {
      found.push_back({sample.column, levels[1 - sample.side], towards_other(sample), deviations});
      furthest = std::max(furthest, std::min(towards_other(sample), 1.0) * gap);
    }
  }
  const auto count = static_cast<double>(samples.size());
  const auto stands_after = [&](double tries) {
    const double least = least_deviations(tries, count - 2);
    return std::ranges::any_of(found, [&](const Resemblance& each) { return each.deviations >= least; });
  };
  if (!stands_after(count)) return {};
  if (study.pairs <= kFewPairs || stands_after(count * study.pairs)) return found;
  // Among many pairs of small groups some are tight by chance, so their own spread proves next to nothing.
  // That of the other groups is well known.
  const Scatter others = scatter_of_others(study, samples, levels, kLeastPosition * gap);
  const bool stands = others.df > 0 && furthest >= least_deviations(count * study.pairs, others.df) *
                                                       std::sqrt(others.squares / others.df);
  return stands ? found : std::vector<Resemblance>();
}

FOLDRANK_HOT std::vector<Resemblance> between(const Study& study, std::vector<Placed> samples, Pair levels,
                                              const std::vector<Factor>& sheet) {
  std::ranges::stable_sort(samples, {}, &Placed::unit);
  double features = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    features = study.placer.place(samples);
    const bool changed = revise_suspects(samples);
    const auto suspects = std::ranges::count_if(samples, &Placed::is_suspect);
    if (suspects == 0 || std::cmp_greater(3 * suspects, samples.size())) return {};
    if (changed) continue;
    if (features < std::min(kFewestFeatures, static_cast<double>(study.placer.values.rows()) / 20)) return {};
    auto found = confirm(study, samples, levels);
    const auto splits = [&](const Factor& column) { return is_split_by(column, samples); };
    return std::ranges::any_of(sheet, splits) ? std::vector<Resemblance>() : found;
  }
  return {};
}

FOLDRANK_HOT double variance_floor(std::vector<double> variances) {
  std::erase_if(variances, [](double variance) { return !(variance > 0); });
  return quantile(std::move(variances), 0.25) / 2;
}

bool can_try(const Columns& a, const Columns& b) {
  return &a != &b && std::min(a.size(), b.size()) >= 2 && a.size() + b.size() >= 6;
}

/// Each group with those nearest to any of its samples, since a mislabelled sample lies near its true group.
Steps<std::set<Pair>> pairs_to_try(const Matrix& values, std::span<const Columns> groups,
                                   std::span<const GroupColumns> moments) {
  std::set<Pair> pairs;
  for (std::size_t own = 0; own < groups.size(); ++own) {
    Columns others;
    for (std::size_t other = 0; other < groups.size(); ++other) {
      if (can_try(groups[own], groups[other])) others.push_back(other);
    }
    std::vector<double> distances(groups.size());
    const std::size_t nearest = std::min(others.size(), kNearestGroups);
    for (const std::size_t j : groups[own]) {
      if (nearest < others.size()) {
        const std::vector<double> sample = values.column(j);
        for (const std::size_t other : others) {
          const double distance = mean_square_gap(sample, *moments[other].mean);
          distances[other] = is_missing(distance) ? HUGE_VAL : distance;
        }
        std::ranges::partial_sort(others, others.begin() + nearest, {},
                                  [&](std::size_t other) { return distances[other]; });
      }
      for (const std::size_t other : std::span(others).first(nearest))
        pairs.insert({std::min(own, other), std::max(own, other)});
    }
    co_yield share_done(own, groups.size());
  }
  co_return pairs;
}

}  // namespace

Steps<std::vector<Resemblance>> find_mislabelled(const Matrix& values, Factor group,
                                                 std::vector<std::size_t> units, std::vector<Factor> sheet) {
  const auto groups = columns_by_level(group);
  const GroupMeans means(values, {.group = group});
  const std::vector<GroupColumns>& moments = means.groups;
  const std::set<Pair> pairs = co_await part(pairs_to_try(values, groups, moments), 0, 0.5);
  double possible = 0;
  for (const Columns& group_a : groups) {
    for (const Columns& group_b : groups) possible += can_try(group_a, group_b) ? 0.5 : 0;
  }
  std::size_t placed = 0;
  for (const auto [a, b] : pairs) placed += groups[a].size() + groups[b].size();
  const std::size_t affordable = kMostWork / std::max<std::size_t>({placed, 2 * values.columns(), 1});
  const std::size_t features = std::min(values.rows(), std::max<std::size_t>(affordable, 50));
  const Study study{{values, features, variance_floor(*means.pooled.variance)}, groups, possible};
  std::vector<Resemblance> found;
  std::size_t done = 0;
  for (const auto [a, b] : pairs) {
    co_yield 0.5 + 0.5 * share_done(done++, pairs.size());
    std::vector<Placed> samples;
    for (const std::size_t j : groups[a]) samples.push_back({j, units[j], 0});
    for (const std::size_t j : groups[b]) samples.push_back({j, units[j], 1});
    for (const Resemblance& each : between(study, std::move(samples), {a, b}, sheet)) found.push_back(each);
  }
  // Among several groups a sample may pass for more than one, and is said to resemble the nearest.
  std::vector<std::pair<std::pair<std::size_t, double>, Resemblance>> keyed;
  keyed.reserve(found.size());
  for (const Resemblance& each : found) {
    keyed.push_back(
        {{each.column, mean_square_gap(values.column(each.column), *moments[each.level].mean)}, each});
  }
  std::ranges::sort(keyed, {}, [](const auto& each) { return each.first; });
  found.clear();
  for (const auto& [key, each] : keyed) {
    if (found.empty() || found.back().column != each.column) found.push_back(each);
  }
  co_return found;
}

}  // namespace foldrank
