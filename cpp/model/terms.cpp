#include "model/terms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "numeric/least_squares.hpp"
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

/// Columns that span the coefficients for which every contrast is 0. One that none weighs has a column to
/// itself, so that its group's term stays an indicator.
std::vector<double> unasked_directions(const Question& question, std::size_t coefficients) {
  constexpr double kTolerance = 1e-7;
  std::vector<double> asked;
  for (const Contrast& contrast : question.contrasts)
    asked.insert(asked.end(), contrast.begin(), contrast.end());
  orthonormalise(asked, coefficients, kTolerance);
  const auto is_weighed = [&](std::size_t k) {
    return std::ranges::any_of(question.contrasts,
                               [&](const Contrast& contrast) { return contrast[k] != 0; });
  };
  std::vector<double> unasked;
  for (std::size_t k = 0; k < coefficients; ++k) {
    for (std::size_t row = 0; row < coefficients && !is_weighed(k); ++row)
      unasked.push_back(row == k ? 1 : 0);
  }
  auto rest = tabulate(coefficients * coefficients, [&](std::size_t cell) {
    const std::size_t row = cell % coefficients;
    const std::size_t column = cell / coefficients;
    double value = row == column && is_weighed(row) ? 1 : 0;
    for (std::size_t start = 0; start < asked.size(); start += coefficients)
      value -= asked[start + row] * asked[start + column];
    return value;
  });
  orthonormalise(rest, coefficients, kTolerance);
  unasked.insert(unasked.end(), rest.begin(), rest.end());
  return unasked;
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
  Terms terms = nuisance_terms(design, 0);
  const std::size_t coefficients = coefficient_count(design);
  const std::vector<double> unasked = unasked_directions(question, coefficients);
  for (std::size_t start = 0; start < unasked.size(); start += coefficients) {
    // Not centred: the intercept is among these, and its rounding error must not be blown up into a term.
    const auto values = tabulate(terms.columns.size(), [&](std::size_t i) {
      const std::size_t column = terms.columns[i];
      const double slope =
          design.trend ? unasked[start + coefficients - 1] * design.trend->values[column] : 0;
      return unasked[start + design.group.codes[column]] + slope;
    });
    if (std::ranges::any_of(values, [](double value) { return std::abs(value) > 1e-9; }))
      add_direction(terms, values, std::nullopt);
  }
  add_covariates(terms, design);
  return terms;
}

}  // namespace foldrank
