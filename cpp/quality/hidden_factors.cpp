#include "quality/hidden_factors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "model/linear_model.hpp"
#include "model/repeats.hpp"
#include "numeric/distributions.hpp"
#include "numeric/random.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "quality/components.hpp"
#include "quality/subsets.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kMostFeatures = 4000;
constexpr std::size_t kMostFound = 5;
constexpr std::size_t kLeastDfLeft = 2;
constexpr int kShuffles = 9;
constexpr int kRounds = 6;
/// A feature with a lower p-value may have changed, and has no say.
constexpr double kUnchanged = 0.05;

using Components = std::vector<PrincipalComponent>;

/// The samples with a group, and the terms with and without what is asked about.
struct Models {
  LinearModel full;
  LinearModel nuisance;

  explicit Models(const Design& design) : full(terms_of(design)), nuisance(terms_of(one_group(design))) {}

  static Design one_group(Design design) {
    design.group.levels.resize(1);
    for (std::int32_t& code : design.group.codes) code = std::min(code, 0);
    design.trend.reset();
    return design;
  }

  /// The share of the variance that the groups and the trend account for, and its p-value.
  std::pair<double, double> test(std::span<const double> values) {
    const auto squares = [&](LinearModel& model) {
      std::vector<double> residuals(values.begin(), values.end());
      const Solution solution = model.fit({residuals});
      return std::pair(solution.variance * solution.df, solution.df);
    };
    const auto [left, df] = squares(full);
    const auto [all, all_df] = squares(nuisance);
    const double f = std::max(all - left, 0.0) / (all_df - df) / (left / df);
    return {1 - left / all, all_df > df && df > 0 ? f_upper_tail(f, all_df - df, df) : kMissing};
  }
};

Matrix residuals_of(Matrix values, LinearModel& model) {
  for (std::size_t i = 0; i < values.rows(); ++i) model.fit({values.row(i)});
  return values;
}

/// Parallel analysis (Buja and Eyuboglu 1992): how many of the residuals' components stand out.
Steps<std::size_t> count_factors(const Matrix& residuals, LinearModel& model, const Components& real) {
  auto shares = tabulate(real.size(), [&](std::size_t k) { return real[k].variance_share; });
  Random random(1);
  for (int round = 0; round < kShuffles && !shares.empty(); ++round) {
    Matrix shuffled = residuals.clone();
    for (std::size_t i = 0; i < shuffled.rows(); ++i) random.shuffle(shuffled.row(i));
    shuffled = residuals_of(std::move(shuffled), model);
    const std::size_t above = co_await part(count_above_components(std::move(shuffled), shares),
                                            share_done(round, kShuffles), share_done(round + 1, kShuffles));
    shares.resize(above);
  }
  co_return shares.size();
}

/// Repeats would make each subject's own noise pass for a factor, so they are averaged into units. Subjects
/// that are mostly in several groups are allowed for as pairs are.
struct Units {
  ColumnSets columns;
  Design design;

  explicit Units(Design given) {
    const std::vector<ColumnSets> subjects = repeats_by_subject(given);
    std::size_t spanning = 0;
    for (const ColumnSets& repeats : subjects) {
      columns.insert(columns.end(), repeats.begin(), repeats.end());
      spanning += repeats.size() > 1 ? 1 : 0;
    }
    if (given.subject && 2 * spanning > subjects.size()) given.batches.push_back(*given.subject);
    design = merged_design(given, columns, std::vector<double>(given.group.codes.size(), 1));
  }

  Matrix means(const Matrix& values, const std::vector<std::size_t>& rows) const {
    require_rows(values, rows);
    Matrix means(rows.size(), columns.size());
    std::vector<double> own;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t u = 0; u < columns.size(); ++u) {
        own.clear();
        for (const std::size_t column : columns[u]) own.push_back(values.row(rows[i])[column]);
        means.row(i)[u] = mean(keep_present(own));
      }
    }
    return means;
  }

  std::vector<double> by_column(const PrincipalComponent& component, std::size_t all) const {
    std::vector<double> values(all);
    for (std::size_t u = 0; u < columns.size(); ++u) {
      for (const std::size_t column : columns[u]) values[column] = component.scores[u];
    }
    return values;
  }
};

std::vector<std::size_t> unchanged_rows(const Matrix& values, Design design, const Components& factors) {
  for (const PrincipalComponent& factor : factors) design.covariates.push_back({"", factor.scores});
  Models models(design);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < values.rows(); ++i) {
    if (!(models.test(values.row(i)).second < kUnchanged)) rows.push_back(i);
  }
  return rows;
}

}  // namespace

Steps<std::vector<HiddenFactor>> hidden_factors(const Matrix& values, Design design,
                                                std::optional<std::size_t> count,
                                                std::vector<std::size_t> controls) {
  const Units units(without_unadjustable_samples(std::move(design)));
  Models models(units.design);
  const auto df = static_cast<std::size_t>(models.full.residual_df());
  const std::size_t most = std::min(count.value_or(kMostFound), df - std::min(df, kLeastDfLeft));
  std::vector<HiddenFactor> found;
  if (most == 0) co_return found;

  const Matrix chosen = units.means(
      values, controls.empty() ? most_variable(row_variances(values, {}), kMostFeatures) : controls);
  const Matrix residuals = residuals_of(chosen.clone(), models.full);
  const Matrix with_groups = residuals_of(chosen.clone(), models.nuisance);
  Components factors;
  if (!count || controls.empty()) factors = co_await part(principal_components(residuals, most), 0, 0.1);
  std::size_t wanted = most;
  if (!count) wanted = co_await part(count_factors(residuals, models.full, factors), 0.1, 0.6);
  factors.resize(std::min(factors.size(), wanted));
  if (!controls.empty()) factors = co_await part(principal_components(with_groups, wanted), 0.6, 0.7);
  std::vector<std::size_t> rows;
  for (int round = 0; round < kRounds && controls.empty() && !factors.empty(); ++round) {
    const auto before = std::exchange(rows, unchanged_rows(chosen, units.design, factors));
    if (round > 0 && rows == before) break;
    Matrix unchanged = with_groups.clone();
    unchanged.keep_rows(rows);
    factors = co_await part(principal_components(unchanged, wanted), 0.7 + 0.05 * round, 0.75 + 0.05 * round);
  }
  for (const PrincipalComponent& factor : factors) {
    const auto [share, p] = models.test(factor.scores);
    found.push_back({units.by_column(factor, values.columns()), share, p});
  }
  co_return found;
}

}  // namespace foldrank
