#include "quality/hidden_factors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/missing.hpp"
#include "model/linear_model.hpp"
#include "numeric/distributions.hpp"
#include "numeric/random.hpp"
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

Matrix residuals_of(const Matrix& values, LinearModel& model) {
  Matrix residuals = values.clone();
  for (std::size_t i = 0; i < residuals.rows(); ++i) model.fit({residuals.row(i)});
  return residuals;
}

/// Parallel analysis (Buja and Eyuboglu 1992).
Steps<std::size_t> count_factors(const Matrix& residuals, LinearModel& model, std::size_t most) {
  const Components real = co_await part(principal_components(residuals, most), 0, 0.1);
  std::size_t count = real.size();
  Random random(1);
  for (int round = 0; round < kShuffles && count > 0; ++round) {
    Matrix shuffled = residuals.clone();
    for (std::size_t i = 0; i < shuffled.rows(); ++i) random.shuffle(shuffled.row(i));
    shuffled = residuals_of(shuffled, model);
    const Components chance =
        co_await part(principal_components(shuffled, count), 0.1 * (round + 1), 0.1 * (round + 2));
    std::size_t above = 0;
    while (above < chance.size() && real[above].variance_share > chance[above].variance_share) ++above;
    count = above;
  }
  co_return count;
}

std::vector<double> by_column(const PrincipalComponent& component, const std::vector<std::size_t>& columns,
                              std::size_t all) {
  std::vector<double> values(all);
  for (std::size_t j = 0; j < columns.size(); ++j) values[columns[j]] = component.scores[j];
  return values;
}

std::vector<std::size_t> unchanged_rows(const Matrix& values, Design design, const Components& factors) {
  const auto columns = columns_with_level(design.group);
  for (const PrincipalComponent& factor : factors)
    design.covariates.push_back({"", by_column(factor, columns, design.group.codes.size())});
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
  design = without_unadjustable_samples(std::move(design));
  design.subject.reset();
  Models models(design);
  const std::vector<std::size_t>& columns = models.full.columns();
  const auto df = static_cast<std::size_t>(models.full.residual_df());
  const std::size_t most = std::min(count.value_or(kMostFound), df - std::min(df, kLeastDfLeft));
  std::vector<HiddenFactor> found;
  if (most == 0) co_return found;

  Matrix chosen = copy_rows(
      values, controls.empty() ? most_variable(row_variances(values, {}), kMostFeatures) : controls);
  chosen.keep_columns(columns);
  const Matrix residuals = residuals_of(chosen, models.full);
  const Matrix with_groups = residuals_of(chosen, models.nuisance);
  std::size_t wanted = most;
  if (!count) wanted = co_await part(count_factors(residuals, models.full, most), 0, 0.6);
  Components factors =
      co_await part(principal_components(controls.empty() ? residuals : with_groups, wanted), 0.6, 0.7);
  for (int round = 0; round < kRounds && controls.empty() && !factors.empty(); ++round) {
    const Matrix unchanged = copy_rows(with_groups, unchanged_rows(chosen, design, factors));
    factors = co_await part(principal_components(unchanged, wanted), 0.7 + 0.05 * round, 0.75 + 0.05 * round);
  }
  for (const PrincipalComponent& factor : factors) {
    const auto [share, p] = models.test(factor.scores);
    found.push_back({by_column(factor, columns, values.columns()), share, p});
  }
  co_return found;
}

}  // namespace foldrank
