#include "model/design_problems.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/problem.hpp"
#include "base/quoted.hpp"
#include "model/capacity.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostTableRows = 12;

bool fits(const Factor& factor, std::size_t columns) {
  return factor.codes.size() == columns && std::ranges::all_of(factor.codes, [&](std::int32_t code) {
           return code >= -1 && std::cmp_less(code, factor.levels.size());
         });
}

/// Finds which terms keep a design from answering a question.
class Blame {
 public:
  Blame(const Design& design, const Question& question)
      : design_(design), question_(question), bare_{.group = design.group, .trend = design.trend} {
    const auto groups = two_groups(design, question);
    levels_ = groups ? std::vector{groups->a, groups->b} : levels_asked(design, question);
  }

  Problem problem() const {
    if (design_.trend && fails(bare_))
      return {.cause = in_quotes(design_.trend->name) + " takes just one value, so it has no slope."};
    std::string names;
    std::string tables;
    const auto add_name = [&](const std::string& name) {
      names += (names.empty() ? "" : " and ") + in_quotes(name);
    };
    if (design_.pair) {
      if (fails_with([&](Design& one) { one.pair = design_.pair; })) return no_pairs(*design_.pair);
      add_name(design_.pair->name);
    }
    for (const Factor& batch : design_.batches) {
      if (fails_with([&](Design& one) { one.batches = {batch}; })) return confounded_with(batch);
      add_name(batch.name);
      tables += cross_table(batch);
    }
    for (const Covariate& covariate : design_.covariates) {
      if (fails_with([&](Design& one) { one.covariates = {covariate}; }))
        return confounded_with(in_quotes(covariate.name),
                               design_.trend ? "" : " It takes just one value within each group.");
      add_name(covariate.name);
    }
    return confounded_with(names + " taken together", tables);
  }

 private:
  bool fails(const Design& design) const { return !capacity_of(design, {question_}); }

  template <class Add>
  bool fails_with(Add add) const {
    Design design = bare_;
    add(design);
    return fails(design);
  }

  /// A line for each level of `factor`, with its number of samples in each group asked about, and in others.
  std::string cross_table(const Factor& factor) const {
    if (design_.trend) return "";
    const Factor& group = design_.group;
    std::string table;
    std::size_t rows = 0;
    const auto columns = columns_by_level(factor);
    for (std::size_t row = 0; row < columns.size(); ++row) {
      auto others = std::ranges::count_if(columns[row], [&](std::size_t j) { return group.codes[j] >= 0; });
      if (others == 0 || ++rows > kMostTableRows) continue;
      table += "\n" + factor.name + " " + in_quotes(factor.levels[row]);
      for (const std::size_t level : levels_) {
        const auto count = std::ranges::count_if(
            columns[row], [&](std::size_t j) { return std::cmp_equal(group.codes[j], level); });
        table += (level == levels_[0] ? ": " : ", ") + std::to_string(count) + " in " + group.levels[level];
        others -= count;
      }
      if (others > 0) table += ", " + std::to_string(others) + " in other groups";
    }
    if (rows > kMostTableRows) table += "\n… and " + std::to_string(rows - kMostTableRows) + " more";
    return table;
  }

  Problem no_pairs(const Factor& pair) const {
    if (!two_groups(design_, question_)) return confounded_with(pair);
    const auto name = [&](std::size_t side) { return in_quotes(design_.group.levels[levels_[side]]); };
    return {.cause = "No value of " + in_quotes(pair.name) + " is shared by " + name(0) + " and " + name(1) +
                     ", so there are no pairs to compare." + cross_table(pair),
            .remedy = "Give both samples of a pair the same value, or compare the groups without pairs."};
  }

  Problem confounded_with(const std::string& terms, const std::string& evidence) const {
    if (design_.trend) {
      return {.cause = in_quotes(design_.trend->name) + " is confounded with " + terms +
                       ", so a slope could be due to either.",
              .remedy = "Check the sample sheet. If it is right, no analysis can separate the two."};
    }
    return {.cause = "The groups are confounded with " + terms +
                     ", so a difference between them could be due to either." + evidence,
            .remedy =
                "Check the sample sheet. If it is right, no analysis can separate the two: that needs "
                "samples of both groups under the same conditions."};
  }

  /// Dates and run numbers are read as categories, and then may leave every sample in a batch of its own.
  Problem confounded_with(const Factor& batch) const {
    Problem problem = confounded_with(in_quotes(batch.name), cross_table(batch));
    if (std::ranges::all_of(columns_by_level(batch),
                            [](const auto& columns) { return columns.size() <= 1; })) {
      problem.remedy =
          "No two samples share a value. If the column is a measurement or an order, have it read as "
          "numbers; "
          "otherwise merge its values into batches, or do not adjust for it.";
    }
    return problem;
  }

  const Design& design_;
  const Question& question_;
  Design bare_;
  std::vector<std::size_t> levels_;
};

void require_group(const LinearFit& fit, std::size_t level) {
  if (!columns_of(fit.design().group, level).empty()) return;
  const std::string name = in_quotes(fit.design().group.levels[level]);
  if (columns_of(fit.given_group(), level).empty()) {
    throw ProblemError({.cause = "The group " + name + " has no samples.",
                        .remedy = "Assign samples to it, or compare other groups."});
  }
  throw ProblemError(
      {.cause = "No sample of the group " + name + " has a value in every column adjusted for.",
       .remedy = "Fill in the sample sheet, or adjust for fewer columns."});
}

}  // namespace

void require_well_formed(const Design& design, std::size_t columns) {
  const auto is_factor = [&](const Factor& factor) { return fits(factor, columns); };
  const auto is_covariate = [&](const Covariate& covariate) { return covariate.values.size() == columns; };
  const bool valid =
      is_factor(design.group) && (!design.pair || is_factor(*design.pair)) &&
      (!design.subject || is_factor(*design.subject)) && std::ranges::all_of(design.batches, is_factor) &&
      (!design.trend || is_covariate(*design.trend)) &&
      std::ranges::all_of(design.covariates, is_covariate) &&
      (!design.weights || (design.weights->size() == columns &&
                           std::ranges::all_of(*design.weights, [](double weight) { return weight > 0; })));
  if (!valid) throw std::invalid_argument("The design does not fit the matrix");
}

void require_samples(const Design& design) {
  if (!columns_with_level(design.group).empty()) return;
  throw ProblemError({.cause = "No sample has a group, and a value in every column adjusted for.",
                      .remedy = "Fill in the sample sheet, or adjust for fewer columns."});
}

void require_answerable(const LinearFit& fit, const Question& question) {
  const Design& design = fit.design();
  const auto is_contrast = [&](const Contrast& contrast) {
    return contrast.size() == coefficient_count(design);
  };
  if (question.contrasts.empty() || !std::ranges::all_of(question.contrasts, is_contrast))
    throw std::invalid_argument("The question does not fit the design");
  const auto levels = levels_asked(design, question);
  if (levels.empty())
    throw ProblemError(
        {.cause = "A group is compared with itself.", .remedy = "Choose two different groups."});
  if (std::ranges::any_of(question.contrasts, [&](const Contrast& each) { return fit.can_estimate(each); }))
    return;
  for (const std::size_t level : levels) require_group(fit, level);
  throw ProblemError(Blame(design, question).problem());
}

}  // namespace foldrank
