#include "prepare/count_preparation.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/summary.hpp"
#include "prepare/log_cpm.hpp"

namespace foldrank {
namespace {

bool has_empty(const std::vector<double>& totals) { return std::ranges::count(totals, 0.0) > 0; }

void append(std::vector<double>& all, const std::vector<double>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

Steps<TmmReference> typical_reference(const Matrix& counts, std::vector<double> totals) {
  const std::vector<std::size_t> rows = counted_rows(counts);
  std::vector<double> quartiles;
  while (quartiles.size() < counts.columns()) {
    co_yield share_done(quartiles.size(), counts.columns());
    append(quartiles, upper_quartiles(counts, next_slice(quartiles.size(), counts.rows()), rows));
  }
  const std::size_t typical = typical_library(counts, totals, quartiles);
  co_return TmmReference{.counts = counts.column(typical), .size = totals[typical]};
}

}  // namespace

Steps<PreparedCounts> prepare_counts(Matrix& counts, CountOptions options) {
  PreparedCounts result;
  auto& [filter, totals, factors, sizes, recipe] = result;
  totals = library_sizes(counts);
  if (options.recipe) recipe = *options.recipe;
  if (options.smallest_group && !has_empty(totals)) {
    filter = filter_low_counts(counts, totals, *options.smallest_group);
    counts.keep_rows(filter->kept);
    totals = library_sizes(counts);
  }
  if (has_empty(totals)) co_return result;

  if (!options.recipe) {
    if (options.pooled_reference) {
      recipe.reference = pooled_reference(counts, totals);
    } else {
      recipe.reference = co_await part(typical_reference(counts, totals), 0, 0.1);
    }
  }
  std::vector<double> ratios;
  while (ratios.size() < counts.columns()) {
    co_yield 0.1 + 0.8 * share_done(ratios.size(), counts.columns());
    append(ratios,
           tmm_log_ratios(counts, next_slice(ratios.size(), counts.rows()), totals, recipe.reference));
  }
  if (!options.recipe) recipe.mean_log_ratio = mean(ratios);
  for (std::size_t j = 0; j < ratios.size(); ++j) {
    factors.push_back(std::exp2(ratios[j] - recipe.mean_log_ratio));
    sizes.push_back(totals[j] * factors[j]);
  }
  if (!options.recipe) recipe.mean_size = mean(sizes);

  const LogCpm scale(counts, sizes, recipe.mean_size);
  for (Slice rows = next_slice(0, counts.columns()); rows.first < counts.rows(); rows.first += rows.count) {
    co_yield 0.9 + 0.1 * share_done(rows.first, counts.rows());
    scale.convert(counts, rows);
  }
  co_return result;
}

}  // namespace foldrank
