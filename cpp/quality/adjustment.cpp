#include "quality/adjustment.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "numeric/dot.hpp"
#include "numeric/summary.hpp"

namespace foldrank {
namespace {

using Eigen::VectorXd;
using Columns = std::vector<std::size_t>;

/// What is left of a term, as a share of its length, when the others can stand for it.
constexpr double kRedundant = 1e-7;
constexpr std::size_t kRowsPerStep = 16;

double mean_of(std::span<const double> row, const Columns& columns) {
  double count = 0;
  Sum total;
  for (const std::size_t j : columns) {
    if (is_missing(row[j])) continue;
    ++count;
    total += row[j];
  }
  return total.value() / count;
}

std::vector<double> indicator(const Columns& columns, std::size_t all) {
  std::vector<double> term(all);
  for (const std::size_t j : columns) term[j] = 1;
  return term;
}

/// A missing value counts as the mean.
std::vector<double> centred(std::vector<double> term) {
  const double centre = mean_of_present(term);
  for (double& value : term) value = is_missing(value) ? 0 : value - centre;
  return term;
}

/// A least-squares fit of the terms within the blocks of one factor. That factor is the groups or else the
/// pairs, of which there may be too many to make terms. It goes by the Cholesky factor of the terms'
/// products, so that a batch costs only as much as it has samples.
class Nuisance {
 public:
  explicit Nuisance(const Design& design)
      : columns_(design.group.codes.size()),
        groups_(columns_by_level(design.group)),
        grouped_(columns_with_level(design.group)) {
    if (design.pair) {
      // The samples with no pair are one more block.
      pairs_.resize(design.pair->levels.size() + 1);
      for (const std::int32_t code : design.pair->codes) pair_of_.push_back(code + 1);
      for (const std::size_t j : grouped_) pairs_[pair_of_[j]].push_back(j);
      for (const Columns& columns : groups_) add(indicator(columns, pair_of_.size()), true);
    }
    if (design.trend) add(centred(design.trend->values), true);
  }

  /// The terms that stay come first.
  void add(std::vector<double> values, bool stays) {
    Term term{.stays = stays};
    for (std::size_t j = 0; j < values.size(); ++j) {
      if (values[j] != 0) term.cells.emplace_back(j, values[j]);
    }
    auto rest = VectorXd::Map(values.data(), values.size());
    const double length = (rest.array() - rest.mean()).matrix().norm();
    term.along = along_terms(split(values).first);
    // What is left is measured itself, since a difference of squared lengths would lose half of its digits.
    rest -= fitted(term.along).first;
    const auto [within, of_pairs] = split(values);
    term.left = within.norm();
    if (term.left > kRedundant * length) {
      terms_.push_back(std::move(term));
    } else if (stays) {
      spare(of_pairs, kRedundant * length);
    }
  }

  bool is_empty() const { return terms_.empty() && pairs_.empty(); }

  void remove_from(std::span<double> row) const {
    const auto [within, of_pairs] = split(row);
    auto values = VectorXd::Map(row.data(), row.size());
    const auto [whole, nuisance] = fitted(along_terms(within));
    values -= of_pairs + nuisance;
    if (!pairs_.empty()) values += split({whole.data(), row.size()}).second;
  }

 private:
  struct Term {
    bool stays;
    /// The columns where it is not 0, and its values.
    std::vector<std::pair<std::size_t, double>> cells = {};
    /// Its row of the Cholesky factor: its parts along the earlier terms, and the length that is left.
    std::vector<double> along = {};
    double left = 0;
  };

  FOLDRANK_HOT std::vector<double> along_terms(const VectorXd& within) const {
    std::vector<double> along;
    along.reserve(terms_.size());
    for (const Term& term : terms_) {
      double product = 0;
      for (const auto& [j, value] : term.cells) product += value * within[j];
      along.push_back((product - dot(term.along, along)) / term.left);
    }
    return along;
  }

  /// The sum of the terms that has these parts, and the sum of those that do not stay, about its mean.
  FOLDRANK_HOT std::pair<VectorXd, VectorXd> fitted(std::vector<double> along) const {
    VectorXd whole = VectorXd::Zero(columns_);
    VectorXd nuisance = whole;
    for (std::size_t k = terms_.size(); k-- > 0;) {
      const Term& term = terms_[k];
      const double coefficient = along[k] / term.left;
      add_multiple(std::span(along).first(k), -coefficient, term.along);
      for (const auto& [j, value] : term.cells) (term.stays ? whole : nuisance)[j] += coefficient * value;
    }
    return {whole + nuisance, nuisance.array() - nuisance.mean()};
  }

  /// The pairs could take this difference between groups with them, so their shifts must have no part of it.
  void spare(VectorXd difference, double negligible) {
    difference.array() -= difference(grouped_).mean();
    const double length = difference(grouped_).norm();
    if (length <= negligible) return;
    spared_.emplace_back(difference / length);
  }

  void keep_spared(VectorXd& shift) const {
    for (const VectorXd& difference : spared_)
      shift -= difference(grouped_).dot(shift(grouped_)) * difference;
    shift.array() -= shift.mean();
  }

  /// The values less their block's mean, and the shifts of the pairs about their own mean.
  std::pair<VectorXd, VectorXd> split(std::span<const double> row) const {
    VectorXd within = VectorXd::Zero(row.size());
    VectorXd of_pairs = within;
    const double usual = pairs_.empty() ? 0 : mean_of(row, grouped_);
    for (const Columns& columns : groups_) {
      const double centre = mean_of(row, columns);
      const double offset = pairs_.empty() || is_missing(centre) ? 0 : centre - usual;
      for (const std::size_t j : columns) within[j] = offset + (is_missing(row[j]) ? 0 : row[j] - centre);
    }
    if (pairs_.empty()) return {within, of_pairs};
    std::vector<double> means;
    means.reserve(pairs_.size());
    for (const Columns& columns : pairs_) {
      const double centre =
          means.emplace_back(columns.empty() ? 0 : mean_of({within.data(), row.size()}, columns));
      for (const std::size_t j : columns) within[j] -= centre;
    }
    std::ranges::transform(pair_of_, of_pairs.begin(), [&](std::size_t pair) { return means[pair]; });
    keep_spared(of_pairs);
    return {within, of_pairs};
  }

  std::size_t columns_;
  std::vector<Columns> groups_;
  Columns grouped_;
  std::vector<Columns> pairs_;  ///< Their samples that have a group. Empty unless they are the blocks.
  Columns pair_of_;
  std::vector<Term> terms_;
  std::vector<VectorXd> spared_;
};

}  // namespace

Steps<Matrix> without_nuisance(const Matrix& values, Design design) {
  Nuisance nuisance(design);
  for (const Factor& factor : design.batches) {
    for (const auto& columns : columns_by_level(factor)) {
      nuisance.add(indicator(columns, values.columns()), false);
      co_yield 0;
    }
  }
  for (const Covariate& covariate : design.covariates) nuisance.add(centred(covariate.values), false);

  Matrix adjusted = values.clone();
  for (std::size_t i = 0; i < adjusted.rows() && !nuisance.is_empty(); ++i) {
    nuisance.remove_from(adjusted.row(i));
    if (i % kRowsPerStep == 0) co_yield share_done(i, adjusted.rows());
  }
  co_return adjusted;
}

}  // namespace foldrank
