#include "model/design_problems.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/quoted.hpp"
#include "model/linear_model.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostTableRows = 12;

bool fits(const Factor& factor, std::size_t columns) {
  return factor.codes.size() == columns && std::ranges::all_of(factor.codes, [&](std::int32_t code) {
           return code >= -1 && std::cmp_less(code, factor.levels.size());
         });
}

/// A line for each level of `factor`, with its number of samples in A, in B and in other groups.
std::string cross_table(const Design& design, const Factor& factor) {
  const Factor& group = design.group;
  std::string table;
  std::size_t rows = 0;
  const auto columns = columns_by_level(factor);
  for (std::size_t level = 0; level < columns.size(); ++level) {
    const auto count = [&](auto wanted) {
      return std::ranges::count_if(columns[level], [&](std::size_t j) { return wanted(group.codes[j]); });
    };
    const auto all = count([](std::int32_t code) { return code >= 0; });
    if (all == 0 || ++rows > kMostTableRows) continue;
    const auto a = count([&](std::int32_t code) { return std::cmp_equal(code, design.a); });
    const auto b = count([&](std::int32_t code) { return std::cmp_equal(code, design.b); });
    table += "\n" + factor.name + " " + in_quotes(factor.levels[level]) + ": " + std::to_string(a) + " in " +
             group.levels[design.a] + ", " + std::to_string(b) + " in " + group.levels[design.b];
    if (all > a + b) table += ", " + std::to_string(all - a - b) + " in other groups";
  }
  if (rows > kMostTableRows) table += "\n… and " + std::to_string(rows - kMostTableRows) + " more";
  return table;
}

bool is_confounded(const Design& design) { return !LinearModel(terms_of(design)).has_effect(); }

Problem confounded_with(const std::string& terms, const std::string& evidence) {
  return {.cause = "The groups are confounded with " + terms +
                   ", so a difference between them could be due to either." + evidence,
          .remedy =
              "Check the sample sheet. If it is right, no analysis can separate the two: that needs "
              "samples of both groups under the same conditions."};
}

/// Dates and run numbers are read as categories, and then may leave every sample in a batch of its own.
Problem confounded_with(const Design& design, const Factor& batch) {
  Problem problem = confounded_with(in_quotes(batch.name), cross_table(design, batch));
  if (std::ranges::all_of(columns_by_level(batch), [](const auto& columns) { return columns.size() <= 1; })) {
    problem.remedy =
        "No two samples share a value. If the column is a measurement or an order, have it read as numbers; "
        "otherwise merge its values into batches, or do not adjust for it.";
  }
  return problem;
}

}  // namespace

void require_well_formed(const Design& design, std::size_t columns) {
  const bool valid =
      fits(design.group, columns) && std::max(design.a, design.b) < design.group.levels.size() &&
      (!design.pair || fits(*design.pair, columns)) &&
      std::ranges::all_of(
          design.batches, [&](const Factor& batch) { return fits(batch, columns); }) &&
      std::ranges::all_of(design.covariates, [&](const auto& each) { return each.values.size() == columns; });
  if (!valid) throw std::invalid_argument("The design does not fit the matrix");
}

void require_two_groups(const Design& design, const Design& given) {
  if (design.a == design.b) {
    throw ProblemError(
        {.cause = "The group " + in_quotes(design.group.levels[design.a]) + " is compared with itself.",
         .remedy = "Choose two different groups."});
  }
  for (const std::size_t level : {design.a, design.b}) {
    if (!columns_of(design.group, level).empty()) continue;
    const std::string name = in_quotes(design.group.levels[level]);
    if (columns_of(given.group, level).empty()) {
      throw ProblemError({.cause = "The group " + name + " has no samples.",
                          .remedy = "Assign samples to it, or compare other groups."});
    }
    throw ProblemError(
        {.cause = "No sample of the group " + name + " has a value in every column adjusted for.",
         .remedy = "Fill in the sample sheet, or adjust for fewer columns."});
  }
}

Problem confounding_problem(const Design& design) {
  const auto& [group, a, b, pair, batches, covariates] = design;
  if (pair && is_confounded({group, a, b, pair})) {
    return {.cause = "No value of " + in_quotes(pair->name) + " is shared by " + in_quotes(group.levels[a]) +
                     " and " + in_quotes(group.levels[b]) + ", so there are no pairs to compare." +
                     cross_table(design, *pair),
            .remedy = "Give both samples of a pair the same value, or compare the groups without pairs."};
  }
  std::string names = pair ? in_quotes(pair->name) : "";
  std::string tables;
  const auto add_name = [&](const std::string& name) {
    names += (names.empty() ? "" : " and ") + in_quotes(name);
  };
  for (const Factor& batch : batches) {
    if (is_confounded({group, a, b, {}, {batch}})) return confounded_with(design, batch);
    add_name(batch.name);
    tables += cross_table(design, batch);
  }
  for (const Covariate& covariate : covariates) {
    if (is_confounded({group, a, b, {}, {}, {covariate}})) {
      return confounded_with(in_quotes(covariate.name), " It takes just one value within each group.");
    }
    add_name(covariate.name);
  }
  return confounded_with(names + " taken together", tables);
}

}  // namespace foldrank
