#include "model/terms.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "numeric/dot.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"

namespace foldrank {
namespace {

/// So few are quicker as terms.
constexpr std::size_t kFewNests = 4;

/// A sample with no level, such as one without a pair, is a block of its own.
Blocks blocks_of(const Factor& factor, const std::vector<std::size_t>& columns) {
  std::vector<std::optional<std::size_t>> block_of_level(factor.levels.size());
  Blocks blocks;
  for (const std::size_t column : columns) {
    const auto code = factor.codes[column];
    if (code >= 0 && !block_of_level[code]) block_of_level[code] = blocks.count++;
    blocks.of_sample.push_back(code >= 0 ? *block_of_level[code] : blocks.count++);
  }
  return blocks;
}

/// Gives the length that the values had.
double add_direction(Terms& terms, const std::vector<double>& values,
                     std::optional<std::size_t> coefficient) {
  const double norm = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
  const double length = norm > 0 ? norm : 1;
  for (const double value : values) terms.directions.push_back(value / length);
  for (std::size_t k = 0; k < terms.units.size(); ++k)
    terms.directions.push_back(k == coefficient ? 1 / length : 0);
  return length;
}

/// `of_column` gives the term's value for a column of the matrix.
template <class Value>
double add_term(Terms& terms, Value of_column, std::optional<std::size_t> coefficient = std::nullopt) {
  auto values = tabulate(terms.columns.size(), [&](std::size_t i) { return of_column(terms.columns[i]); });
  const double centre = variance(values) > 0 ? mean(values) : values[0];
  for (double& value : values) value -= centre;
  return add_direction(terms, values, coefficient);
}

void add_covariates(Terms& terms, const Design& design) {
  for (const Covariate& covariate : design.covariates)
    add_term(terms, [&](std::size_t column) { return covariate.values[column]; });
}

/// The pairs, batches and subjects. The groups are absorbed if they have more levels than any other
/// factor, and `coefficients` is not 0.
Terms nuisance_terms(const Design& design, std::size_t coefficients) {
  Terms terms;
  terms.columns = columns_with_level(design.group);
  const std::size_t samples = terms.columns.size();
  terms.weights = tabulate(
      samples, [&](std::size_t i) { return design.weights ? (*design.weights)[terms.columns[i]] : 1; });
  terms.units.assign(coefficients, 1);

  std::vector<Blocks> factors{{std::vector<std::size_t>(samples), 1}};
  if (design.pair) factors.push_back(blocks_of(*design.pair, terms.columns));
  for (const Factor& batch : design.batches) factors.push_back(blocks_of(batch, terms.columns));
  const auto largest = std::ranges::max_element(factors, {}, &Blocks::count);
  if (design.subject) {
    terms.role = BlockRole::subjects;
    terms.blocks = blocks_of(*design.subject, terms.columns);
    terms.correlation = design.correlation.value_or(0);
    const auto nests = std::ranges::max_element(factors, {}, [&](const Blocks& factor) {
      return holds_whole(factor, terms.blocks) ? factor.count : 0;
    });
    if (nests->count > kFewNests) {
      terms.nests = std::move(*nests);
      factors.erase(nests);
    } else {
      add_direction(terms, std::vector<double>(samples, 1), std::nullopt);
    }
  } else if (coefficients > 0 && design.group.levels.size() >= largest->count) {
    terms.role = BlockRole::groups;
    terms.blocks.count = design.group.levels.size();
    for (const std::size_t column : terms.columns)
      terms.blocks.of_sample.push_back(design.group.codes[column]);
  } else {
    terms.blocks = std::move(*largest);
    factors.erase(largest);
  }

  for (const Blocks& factor : factors) {
    for (std::size_t block = 1; block < factor.count; ++block) {
      add_direction(terms, tabulate(samples, [&](std::size_t i) { return factor.of_sample[i] == block; }),
                    std::nullopt);
    }
  }
  return terms;
}

/// Directions that span the coefficients for which every contrast is 0, the sparsest first. Gauss–Jordan
/// elimination leaves most as indicators of a few groups, such as those of one time.
std::vector<Contrast> unasked_directions(const Question& question, std::size_t coefficients) {
  constexpr double kTolerance = 1e-7;
  std::vector<Contrast> rows = question.contrasts;
  std::vector<const Contrast*> solved_by(coefficients);
  for (Contrast& row : rows) {
    const auto largest = std::ranges::max_element(row, {}, [](double weight) { return std::abs(weight); });
    const double pivot = *largest;
    if (std::abs(pivot) <= kTolerance) continue;
    const std::size_t k = largest - row.begin();
    for (double& weight : row) weight /= pivot;
    for (Contrast& other : rows) {
      if (&other != &row && other[k] != 0) add_multiple(other, -other[k], row);
    }
    solved_by[k] = &row;
  }
  std::vector<Contrast> unasked;
  for (std::size_t free = 0; free < coefficients; ++free) {
    if (solved_by[free]) continue;
    unasked.push_back(
        tabulate(coefficients, [&](std::size_t k) { return solved_by[k] ? -(*solved_by[k])[free] : 0; }));
    unasked.back()[free] = 1;
  }
  std::ranges::stable_sort(unasked, std::greater{},
                           [](const Contrast& each) { return std::ranges::count(each, 0); });
  return unasked;
}

/// Moves the directions that are indicators of separate sets of groups into a factor, which can be absorbed.
/// The other groups are its level 0, which adds nothing, since the intercept is never asked about.
Factor take_factor(std::vector<Contrast>& unasked, const Factor& group) {
  std::vector<std::int32_t> level_of(group.levels.size());
  std::int32_t taken = 0;
  std::vector<Contrast> rest;
  for (Contrast& direction : unasked) {
    const auto fits = [&](std::size_t k) {
      return direction[k] == 0 || (direction[k] == 1 && k < level_of.size() && level_of[k] == 0);
    };
    if (!std::ranges::all_of(std::views::iota(std::size_t{0}, direction.size()), fits)) {
      rest.push_back(std::move(direction));
      continue;
    }
    ++taken;
    for (std::size_t k = 0; k < level_of.size(); ++k) level_of[k] += direction[k] == 1 ? taken : 0;
  }
  unasked = std::move(rest);
  Factor factor = group;
  factor.levels.resize(taken + 1);
  for (std::int32_t& code : factor.codes) code = code < 0 ? code : level_of[code];
  return factor;
}

}  // namespace

bool holds_whole(const Blocks& outer, const Blocks& inner) {
  std::vector<std::size_t> home(inner.count);
  for (std::size_t i = 0; i < inner.of_sample.size(); ++i) home[inner.of_sample[i]] = outer.of_sample[i];
  return std::ranges::equal(inner.of_sample, outer.of_sample, {},
                            [&](std::size_t block) { return home[block]; });
}

Members::Members(const Blocks& blocks) : samples_(blocks.of_sample.size()), starts_(blocks.count + 1) {
  std::iota(samples_.begin(), samples_.end(), 0);
  std::ranges::stable_sort(samples_, {}, [&](std::size_t i) { return blocks.of_sample[i]; });
  for (const std::size_t block : blocks.of_sample) ++starts_[block + 1];
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
}

Terms terms_of(const Design& design) {
  Terms terms = nuisance_terms(design, coefficient_count(design));
  const std::size_t levels = design.group.levels.size();
  // The weights of a contrast add up to 0, so one group can be left to the intercept.
  const auto reference = design.group.codes[terms.columns[0]];
  for (std::size_t level = 0; level < levels && terms.role != BlockRole::groups; ++level) {
    if (std::cmp_equal(level, reference)) continue;
    const auto is_member = [&](std::size_t i) {
      return std::cmp_equal(design.group.codes[terms.columns[i]], level);
    };
    add_direction(terms, tabulate(terms.columns.size(), is_member), level);
  }
  add_covariates(terms, design);
  if (design.trend)
    terms.units[levels] =
        1 / add_term(terms, [&](std::size_t column) { return design.trend->values[column]; }, levels);
  return terms;
}

Terms terms_without(const Design& design, const Question& question) {
  std::vector<Contrast> unasked = unasked_directions(question, coefficient_count(design));
  Design simpler = design;
  simpler.batches.push_back(take_factor(unasked, design.group));
  Terms terms = nuisance_terms(simpler, 0);
  for (const Contrast& direction : unasked) {
    // Not centred: the intercept is among these, and its rounding error must not be blown up into a term.
    const auto values = tabulate(terms.columns.size(), [&](std::size_t i) {
      const std::size_t column = terms.columns[i];
      const double slope = design.trend ? direction.back() * design.trend->values[column] : 0;
      return direction[design.group.codes[column]] + slope;
    });
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > 1e-9; }))
      add_direction(terms, values, std::nullopt);
  }
  add_covariates(terms, design);
  return terms;
}

}  // namespace foldrank
