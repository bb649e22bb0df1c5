#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/covariance.hpp"
#include "model/term_sums.hpp"
#include "model/terms.hpp"

namespace foldrank {

/// One feature's weights, for the samples that take part.
struct Weighting {
  std::vector<double> weight;        ///< 0 for a missing value.
  std::vector<double> root_weight;   ///< Its square root.
  std::vector<double> block_weight;  ///< The total in each block; for subjects, the number of values.
  double total = 0;
  double df = 0;  ///< What is left once the blocks and the nests are fitted.
};

/// The products of the whitened terms with each other and with one feature's values, which are the normal
/// equations of a feature that has gaps or weights of its own. Gathering them takes a few passes over the
/// samples, however many levels the factors have.
class TermProducts {
 public:
  /// Products square a design's ill condition, so a term that is no indicator should be orthogonal to the
  /// earlier ones. A term is dropped when they leave less than `redundant` of its sum of squares.
  TermProducts(const Terms& terms, double redundant, bool has_values);

  /// The values must be finite, even where they weigh nothing. The weighting must outlast the calls below.
  void gather(const Weighting& weighting, std::span<const double> values);
  /// Takes the terms' share out of the direction that has the gathered values, and gives how many of them are
  /// not redundant. Sets `shared` and `aliased` of the covariance. It uses up what was gathered.
  std::size_t subtract_fit(std::span<double> direction, Covariance& covariance);
  /// −2 log of the restricted likelihood, less a constant, had the subjects this correlation.
  double deviance(double correlation, double df);
  /// Gauss's elimination, in the terms and the values. It leaves a pivot of 0 for a redundant term.
  void factorise() { eliminate(order_); }

  const SortedTerms& terms() const { return terms_; }
  const TermSums& of_blocks() const { return of_blocks_; }
  std::span<const double> row(std::size_t j) const { return std::span(system_).subspan(j * width_, width_); }

 private:
  /// The subjects that have one number of values.
  struct Size {
    double subjects = 0;
    std::vector<double> products;  ///< Of their sums.
  };

  std::span<double> cells(std::size_t j) { return std::span(system_).subspan(j * width_, width_); }
  std::span<double> tag(std::size_t j) { return cells(j).subspan(order_); }
  void weigh(std::span<const double> weights, std::span<const double> values);
  void gather_subjects(const Weighting& weighting);
  double eliminate_nests(double correlation);
  double correlate(double correlation);
  void eliminate(std::size_t columns);

  SortedTerms terms_;
  BlockRole role_;
  double correlation_;
  double redundant_;
  std::size_t samples_;
  std::size_t dense_;  ///< The terms that are no indicators, and the values.
  std::size_t order_;
  TermSums of_indicators_;
  TermSums of_blocks_;
  TermSums of_nests_;
  Members in_block_;
  std::vector<std::size_t> nest_of_;  ///< By block, and empty if there are no nests.
  std::vector<double> weighted_;
  double mean_weight_ = 0;
  double df_ = 0;
  std::vector<Size> sizes_;  ///< From one value up.
  std::span<const double> block_weights_;
  std::vector<double> root_sums_;  ///< Of each subject's weights, if there are nests.
  std::vector<double> nest_weights_;
  std::vector<double> nest_rows_;
  std::size_t width_;
  /// An upper triangle, with a row for each term: its products with the terms and the values, and then its
  /// tag. The values' row is last.
  std::vector<double> system_;
  std::vector<double> blank_;        ///< The system with only its tags.
  std::vector<double> independent_;  ///< The system before subjects and nests are allowed for.
  std::vector<double> solution_;
};

}  // namespace foldrank
