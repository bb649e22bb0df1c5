#include "stability/resampling.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/problem.hpp"
#include "model/capacity.hpp"
#include "numeric/random.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kFewestKept = 2;

struct Unit {
  ColumnList columns;
  std::size_t batch;  ///< Equal for units whose samples lie in the same batches.
};

/// Units that stand in for one another: the samples or subjects of the same groups, the complete pairs, or
/// the other pairs.
struct Kind {
  std::vector<Unit> units;
  bool compared = false;  ///< Whether the comparison rests on them.
};

struct Layout {
  std::vector<Kind> kinds;
  std::size_t batches = 0;
};

Layout lay_out(const Design& design, const Question& question) {
  const std::vector<std::size_t> asked = levels_asked(design, question);
  std::map<std::set<std::size_t>, Kind> kinds;
  std::map<std::set<std::pair<std::size_t, std::int32_t>>, std::size_t> batches;
  for (ColumnList& columns : sampling_units(design)) {
    std::set<std::size_t> groups;
    std::set<std::pair<std::size_t, std::int32_t>> levels;
    for (const std::uint32_t column : columns) {
      groups.insert(design.group.codes[column]);
      for (std::size_t k = 0; k < design.batches.size(); ++k)
        levels.emplace(k, design.batches[k].codes[column]);
    }
    const auto held = std::ranges::count_if(asked, [&](std::size_t level) { return groups.contains(level); });
    const bool compared = held >= (design.pair && !design.trend ? 2 : 1);
    Kind& kind = kinds[design.pair ? std::set<std::size_t>{compared} : groups];
    kind.compared = compared;
    kind.units.push_back({std::move(columns), batches.try_emplace(levels, batches.size()).first->second});
  }
  Layout layout{.kinds = {}, .batches = batches.size()};
  for (auto& [key, kind] : kinds) layout.kinds.push_back(std::move(kind));
  return layout;
}

using Split = std::array<ColumnList, 2>;

/// Lines each kind up batch by batch and deals it out alternately. A side that gets fewer than `fewest` of a
/// compared kind borrows from the other. All kinds share the order of batches, so that where a batch has one
/// sample of each group, the two stay together.
Split deal(Layout& layout, std::size_t fewest, Random& random) {
  std::vector<double> batch_order(layout.batches);
  for (double& place : batch_order) place = random.uniform();
  Split left_out;
  for (Kind& kind : layout.kinds) {
    random.shuffle(std::span(kind.units));
    std::ranges::stable_sort(kind.units, {}, [&](const Unit& unit) { return batch_order[unit.batch]; });
    for (std::size_t side = 0; side < 2; ++side) {
      std::size_t kept = (kind.units.size() + 1 - side) / 2;
      for (std::size_t i = 1 - side; i < kind.units.size(); i += 2) {
        if (kind.compared && kept++ < fewest) continue;
        const ColumnList& columns = kind.units[i].columns;
        left_out[side].insert(left_out[side].end(), columns.begin(), columns.end());
      }
    }
  }
  for (ColumnList& columns : left_out) std::ranges::sort(columns);
  return left_out;
}

Resampling draw_keeping(std::size_t fewest, const Design& design, const Question& question, Layout& layout,
                        std::size_t count, Random& random) {
  Resampling resampling;
  resampling.halves = std::ranges::all_of(
      layout.kinds, [&](const Kind& kind) { return !kind.compared || kind.units.size() >= 2 * fewest; });
  const std::size_t sides = resampling.halves ? 2 : 1;
  const auto has_variance = [&](const ColumnList& left_out) {
    return capacity_of(without_columns(design, left_out), {question}).value_or(Capacity{}).residual_df > 0;
  };
  std::set<ColumnList> seen;
  for (std::size_t draw = 0; draw < kDrawsPerVariant * count && resampling.left_out.size() + sides <= count;
       ++draw) {
    const Split split = deal(layout, fewest, random);
    // The second side alone, since it is the smaller where a kind has an odd number.
    const auto taken = std::span(split).last(sides);
    const auto is_new = [&](const ColumnList& left_out) { return seen.insert(left_out).second; };
    if (std::ranges::all_of(taken, is_new) && std::ranges::all_of(taken, has_variance)) {
      resampling.left_out.insert(resampling.left_out.end(), taken.begin(), taken.end());
    }
  }
  return resampling;
}

}  // namespace

Resampling draw_resamples(const Design& design, const Question& question, std::size_t count,
                          std::uint32_t seed) {
  Layout layout = lay_out(design, question);
  Random random(seed);
  std::size_t largest = 0;
  for (const Kind& kind : layout.kinds) largest = std::max(largest, kind.compared ? kind.units.size() : 0);
  // Batches and covariates use up samples, so a half may be too few. Each retry keeps a quarter of the rest.
  for (std::size_t fewest = kFewestKept; fewest < largest;) {
    Resampling resampling = draw_keeping(fewest, design, question, layout, count, random);
    if (!resampling.left_out.empty()) return resampling;
    fewest = std::max(fewest, largest / 2);
    fewest += std::max<std::size_t>(1, (largest - fewest) / 4);
  }
  throw ProblemError({.cause = "There are too few samples to resample: with any left out, the rest could not "
                               "compare the groups and estimate a variance.",
                      .remedy = design.pair ? "Stability needs at least three complete pairs."
                                : design.subject
                                    ? "Stability needs three subjects in a group."
                                    : "Stability needs three samples in a group, and more with batches "
                                      "or covariates."});
}

}  // namespace foldrank
