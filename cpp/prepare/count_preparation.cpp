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

}  // namespace

CountPreparation::CountPreparation(Matrix& counts, const CountOptions& options)
    : counts_(&counts), learning_(!options.recipe) {
  result_.totals = library_sizes(counts);
  if (options.smallest_group && !has_empty(result_.totals)) {
    result_.filter = filter_low_counts(counts, result_.totals, *options.smallest_group);
    counts.keep_rows(result_.filter->kept);
    result_.totals = library_sizes(counts);
  }
  if (options.recipe) {
    result_.recipe = *options.recipe;
  } else if (options.pooled_reference) {
    result_.recipe.reference = pooled_reference(counts, result_.totals);
  } else {
    counted_rows_ = counted_rows(counts);
  }
}

double CountPreparation::advance() {
  if (has_empty(result_.totals)) return 1;
  if (result_.recipe.reference.counts.empty()) {
    find_reference();
  } else if (result_.sizes.empty()) {
    compare_libraries();
  } else {
    take_logarithms();
  }
  if (rows_logged_ == counts_->rows()) return 1;
  const auto share = [](std::size_t done, std::size_t all) {
    return static_cast<double>(done) / static_cast<double>(all);
  };
  return 0.1 * share(quartiles_.size(), counts_->columns()) +
         0.8 * share(log_ratios_.size(), counts_->columns()) + 0.1 * share(rows_logged_, counts_->rows());
}

void CountPreparation::find_reference() {
  append(quartiles_,
         upper_quartiles(*counts_, next_slice(quartiles_.size(), counts_->rows()), counted_rows_));
  if (quartiles_.size() < counts_->columns()) return;
  const std::size_t typical = typical_library(*counts_, result_.totals, quartiles_);
  result_.recipe.reference = {.counts = counts_->column(typical), .size = result_.totals[typical]};
}

void CountPreparation::compare_libraries() {
  CountRecipe& recipe = result_.recipe;
  const Slice columns = next_slice(log_ratios_.size(), counts_->rows());
  append(log_ratios_, tmm_log_ratios(*counts_, columns, result_.totals, recipe.reference));
  if (log_ratios_.size() < counts_->columns()) return;
  if (learning_) recipe.mean_log_ratio = mean(log_ratios_);
  for (std::size_t j = 0; j < log_ratios_.size(); ++j) {
    result_.factors.push_back(std::exp2(log_ratios_[j] - recipe.mean_log_ratio));
    result_.sizes.push_back(result_.totals[j] * result_.factors[j]);
  }
  if (learning_) recipe.mean_size = mean(result_.sizes);
}

void CountPreparation::take_logarithms() {
  const Slice rows = next_slice(rows_logged_, counts_->columns());
  LogCpm(*counts_, result_.sizes, result_.recipe.mean_size).convert(*counts_, rows);
  rows_logged_ = end_of(rows, counts_->rows());
}

}  // namespace foldrank
