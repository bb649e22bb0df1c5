#include "read/transcripts.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "base/missing.hpp"
#include "base/problem.hpp"

namespace foldrank {

Matrix GeneLengths::add(const Matrix& table, QuantityColumns columns, std::span<const std::size_t> genes) {
  const bool is_summed = !genes.empty();
  if (table.rows() != (is_summed ? genes.size() : genes_.size()) ||
      std::max({columns.count, columns.abundance, columns.length}) >= table.columns()) {
    throw std::invalid_argument("The table does not fit the genes");
  }
  std::vector<double> abundances(genes_.size());
  std::vector<double> lengths(genes_.size());
  double library_size = 0;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const std::span<const double> row = table.row(i);
    if (std::ranges::any_of(row, [](double value) { return is_missing(value) || value < 0; })) {
      throw ProblemError({.cause = "A count, TPM or length is missing or negative.",
                          .remedy = "Give the file as its program wrote it."});
    }
    const std::size_t gene = is_summed ? genes[i] : i;
    library_size += row[columns.count];
    abundances.at(gene) += row[columns.abundance];
    lengths[gene] += row[columns.length] * (is_summed ? row[columns.abundance] : 1);
  }
  for (std::size_t gene = 0; gene < genes_.size(); ++gene) {
    const double length = is_summed ? lengths[gene] / abundances[gene] : lengths[gene];
    if (is_missing(length)) continue;
    genes_[gene].lengths += length;
    genes_[gene].log_lengths += std::log(length);
    ++genes_[gene].seen;
  }
  library_sizes_.push_back(library_size);
  return Matrix::from_rows(abundances, 1);
}

/// Where a gene was not seen, it has the geometric mean of its lengths elsewhere.
double GeneLengths::mean_length(const Gene& gene) const {
  if (gene.seen == 0) return 0;
  const auto samples = static_cast<double>(library_sizes_.size());
  const auto seen = static_cast<double>(gene.seen);
  return (gene.lengths + (samples - seen) * std::exp(gene.log_lengths / seen)) / samples;
}

void GeneLengths::scale(Matrix& abundances) const {
  if (abundances.rows() != genes_.size() || abundances.columns() != library_sizes_.size())
    throw std::invalid_argument("The abundances are not those that were added");
  std::vector<double> totals(abundances.columns());
  for (std::size_t i = 0; i < abundances.rows(); ++i) {
    const double length = mean_length(genes_[i]);
    const std::span<double> row = abundances.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) totals[j] += row[j] *= length;
  }
  for (std::size_t i = 0; i < abundances.rows(); ++i) {
    const std::span<double> row = abundances.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) row[j] *= totals[j] > 0 ? library_sizes_[j] / totals[j] : 0;
  }
}

}  // namespace foldrank
