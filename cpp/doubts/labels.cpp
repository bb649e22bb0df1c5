#include "doubts/labels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "model/group_effect.hpp"
#include "numeric/distributions.hpp"
#include "numeric/lanes.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

constexpr int kMostRounds = 7;
/// Features × samples, over all the pairs of groups.
constexpr std::size_t kMostWork = 4'000'000;
/// A feature with this t² has half of its full weight.
constexpr double kHalfWeight = 16;
/// How far towards the other group a sample must lie.
constexpr double kLeastPosition = 0.7;
/// The chance that any sample lies so far from its own group.
constexpr double kChance = 1e-3;
constexpr double kLeastDeviations = 5.5;
/// Enough for others, once one sample has shown that these groups have wrong labels.
constexpr double kFollowingDeviations = 4;
/// A split that rests on fewer features, as one by sex does, says little about the labels.
constexpr double kFewestFeatures = 8;

struct Sample {
  std::size_t column;
  std::size_t unit;
  int side;
  bool is_suspect = false;
  double along = 0;  ///< Its distance along the line, and then the line's length.
  double length = 0;

  double position() const { return along / length; }
};

/// Of two features, one in each lane.
struct Sums {
  Lanes count{};
  Lanes sum{};
  Lanes squares{};

  /// A missing value adds nothing.
  void add(Lanes value, double sign) {
    const LaneMask present = is_present(value);
    value = where(present, value);
    count += where(present, held(sign));
    sum += sign * value;
    squares += sign * value * value;
  }
};

struct Line {
  Lanes start;
  Lanes difference;
  Lanes weight;
};

/// `floor` is added to the variance, so that no feature counts for much only because a few values agree.
[[gnu::always_inline]] inline Line line_between(const std::array<Sums, 2>& sides, double floor) {
  const auto& [a, b] = sides;
  const Lanes one = held(1);
  const LaneMask exists = (a.count >= one) & (b.count >= one);
  const Lanes start = a.sum / a.count;
  const Lanes end = b.sum / b.count;
  const Lanes difference = end - start;
  const Lanes squares = a.squares - a.sum * start + b.squares - b.sum * end;
  const Lanes count = a.count + b.count;
  const Lanes variance = higher_of(squares, Lanes{}) / higher_of(count - one - one, one) + floor;
  const Lanes square = difference * difference * a.count * b.count;
  const Lanes weight = difference * square / (variance * (square + held(kHalfWeight) * variance * count));
  return {where(exists, start), where(exists, difference), where(exists, weight)};
}

struct Study {
  const Matrix& values;
  std::size_t features;
  double floor;
};

/// Adds two features' parts to each sample's place, and returns their parts of the whole line's length.
FOLDRANK_HOT Lanes place_by(std::span<const double> upper, std::span<const double> lower, double floor,
                            std::span<Sample> samples) {
  const auto values_of = [&](const Sample& sample) {
    return Lanes{upper[sample.column], lower[sample.column]};
  };
  const auto count = [&](std::array<Sums, 2>& sides, const Sample& sample, double sign) {
    if (sample.is_suspect) return;
    // An index that is not constant would keep the sums out of the registers.
    if (sample.side == 0) {
      sides[0].add(values_of(sample), sign);
    } else {
      sides[1].add(values_of(sample), sign);
    }
  };
  std::array<Sums, 2> all;
  for (const Sample& sample : samples) count(all, sample, 1);
  for (auto first = samples.begin(), last = first; first != samples.end(); first = last) {
    std::array<Sums, 2> rest = all;
    for (; last != samples.end() && last->unit == first->unit; ++last) count(rest, *last, -1);
    const Line line = line_between(rest, floor);
    for (Sample& sample : std::span(first, last)) {
      const Lanes values = values_of(sample);
      sample.along += total(where(is_present(values), line.weight * (values - line.start)));
      sample.length += total(where(is_present(values), line.weight * line.difference));
    }
  }
  const Line whole = line_between(all, floor);
  return whole.weight * whole.difference;
}

/// Places the samples, which are in order of unit. Returns how many features the line in effect rests on.
double place(const Study& study, std::vector<Sample>& samples) {
  for (Sample& sample : samples) sample.along = sample.length = 0;
  const std::vector<double> none(study.values.columns(), kMissing);
  Lanes sum{};
  Lanes squares{};
  for (std::size_t i = 0; i < study.features; i += 2) {
    const auto next = i + 1 < study.features ? study.values.row(i + 1) : none;
    const Lanes parts = place_by(study.values.row(i), next, study.floor, samples);
    sum += parts;
    squares += parts * parts;
  }
  return total(sum) * total(sum) / total(squares);
}

std::vector<double> positions(const std::vector<Sample>& samples, auto is_wanted) {
  std::vector<double> found;
  for (const Sample& sample : samples) {
    if (is_wanted(sample) && !is_missing(sample.position())) found.push_back(sample.position());
  }
  return found;
}

/// Clears the suspects that now lie on their own side, and suspects the few that lie furthest on the wrong
/// one. While wrong labels blur the line, sound samples stray a little too. True if anything changed.
FOLDRANK_HOT bool revise_suspects(std::vector<Sample>& samples) {
  const auto stray = [](const Sample* sample) {
    return (sample->position() - 0.5) * (sample->side == 0 ? 1 : -1);
  };
  bool changed = false;
  std::vector<Sample*> strays;
  for (Sample& sample : samples) {
    if (!(stray(&sample) > 0))
      changed |= std::exchange(sample.is_suspect, false);
    else if (!sample.is_suspect)
      strays.push_back(&sample);
  }
  std::ranges::sort(strays, std::greater{}, stray);
  strays.resize(std::min(strays.size(), 1 + samples.size() / 10));
  for (Sample* sample : strays) sample->is_suspect = true;
  return changed || !strays.empty();
}

/// Whether a column of the sheet splits the samples as the suspects would, which then need no other cause.
FOLDRANK_HOT bool is_split_by(const Factor& column, const std::vector<Sample>& samples) {
  std::map<std::int32_t, bool> side_of;
  for (const Sample& sample : samples) {
    const bool side = (sample.side == 1) != sample.is_suspect;
    if (side_of.emplace(column.codes[sample.column], side).first->second != side) return false;
  }
  return side_of.size() == 2;
}

/// Those of the suspects that are plainly in the other group. The rest count towards their own group's
/// spread.
FOLDRANK_HOT std::vector<Resemblance> confirm(std::vector<Sample>& samples,
                                              std::array<std::size_t, 2> levels) {
  std::array<double, 2> centres{};
  for (const int side : {0, 1}) {
    centres[side] =
        mean(positions(samples, [&](const Sample& s) { return s.side == side && !s.is_suspect; }));
  }
  if (!(centres[1] > centres[0])) return {};
  const auto towards_other = [&](const Sample& sample) {
    return (sample.position() - centres[sample.side]) / (centres[1 - sample.side] - centres[sample.side]);
  };
  for (Sample& sample : samples)
    sample.is_suspect = sample.is_suspect && towards_other(sample) >= kLeastPosition;

  std::array<double, 2> variances{};
  double squares = 0;
  double df = 0;
  for (const int side : {0, 1}) {
    const auto own = positions(samples, [&](const Sample& s) { return s.side == side && !s.is_suspect; });
    const auto all = std::ranges::count(samples, side, &Sample::side);
    if (own.size() < 2 || std::cmp_less(3 * own.size(), 2 * all)) return {};
    variances[side] = variance(own);
    squares += variances[side] * static_cast<double>(own.size() - 1);
    df += static_cast<double>(own.size() - 1);
  }
  const auto count = static_cast<double>(samples.size());
  const double least = std::max(kLeastDeviations, t_upper_quantile(kChance / count, count - 2));
  std::vector<Resemblance> found;
  for (const Sample& sample : samples) {
    const double spread =
        std::sqrt(std::max(squares / df, variances[sample.side])) / (centres[1] - centres[0]);
    const double deviations = std::min(towards_other(sample), 1.0) / spread;
    if (sample.is_suspect && deviations >= kFollowingDeviations) {
      found.push_back({sample.column, levels[1 - sample.side], towards_other(sample), deviations});
    }
  }
  if (std::ranges::none_of(found, [&](const Resemblance& each) { return each.deviations >= least; }))
    return {};
  return found;
}

FOLDRANK_HOT std::vector<Resemblance> between(const Study& study, std::vector<Sample> samples,
                                              std::array<std::size_t, 2> levels,
                                              const std::vector<Factor>& sheet) {
  std::ranges::stable_sort(samples, {}, &Sample::unit);
  double features = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    features = place(study, samples);
    const bool changed = revise_suspects(samples);
    const auto suspects = std::ranges::count_if(samples, &Sample::is_suspect);
    if (suspects == 0 || std::cmp_greater(3 * suspects, samples.size())) return {};
    if (changed) continue;
    if (features < std::min(kFewestFeatures, static_cast<double>(study.features) / 20)) return {};
    auto found = confirm(samples, levels);
    const auto splits = [&](const Factor& column) { return is_split_by(column, samples); };
    return std::ranges::any_of(sheet, splits) ? std::vector<Resemblance>() : found;
  }
  return {};
}

FOLDRANK_HOT double variance_floor(std::vector<double> variances) {
  std::erase_if(variances, [](double variance) { return !(variance > 0); });
  return quantile(std::move(variances), 0.25) / 2;
}

FOLDRANK_HOT double distance_to(const Matrix& values, std::size_t column, const GroupColumns& group) {
  return mean_of_present(tabulate(
      values.rows(), [&](std::size_t i) { return std::pow(values.row(i)[column] - group.mean[i], 2); }));
}

}  // namespace

Steps<std::vector<Resemblance>> find_mislabelled(const Matrix& values, Factor group,
                                                 std::vector<std::size_t> units, std::vector<Factor> sheet) {
  const auto groups = columns_by_level(group);
  const GroupMeans means(values, {.group = group});
  const std::vector<GroupColumns>& moments = means.groups;
  const std::size_t affordable = kMostWork / std::max<std::size_t>(values.columns() * groups.size(), 1);
  const Study study{values, std::min(values.rows(), std::max<std::size_t>(affordable, 50)),
                    variance_floor(*means.pooled.variance)};
  std::vector<Resemblance> found;
  for (std::size_t b = 0; b < groups.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      if (std::min(groups[a].size(), groups[b].size()) < 2 || groups[a].size() + groups[b].size() < 6)
        continue;
      co_yield share_done(b * b, groups.size() * groups.size());
      std::vector<Sample> samples;
      for (const std::size_t j : groups[a]) samples.push_back({j, units[j], 0});
      for (const std::size_t j : groups[b]) samples.push_back({j, units[j], 1});
      for (const Resemblance& each : between(study, std::move(samples), {a, b}, sheet)) found.push_back(each);
    }
  }
  // Among several groups a sample may pass for more than one, and is said to resemble the nearest.
  std::vector<std::pair<std::pair<std::size_t, double>, Resemblance>> keyed;
  keyed.reserve(found.size());
  for (const Resemblance& each : found) {
    keyed.push_back({{each.column, distance_to(values, each.column, moments[each.level])}, each});
  }
  std::ranges::sort(keyed, {}, [](const auto& each) { return each.first; });
  found.clear();
  for (const auto& [key, each] : keyed) {
    if (found.empty() || found.back().column != each.column) found.push_back(each);
  }
  co_return found;
}

}  // namespace foldrank
