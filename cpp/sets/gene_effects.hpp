#pragma once

// What the tests that use the fit know of each gene of the background.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/steps.hpp"
#include "model/model.hpp"
#include "model/prior.hpp"
#include "sets/gene_sets.hpp"

namespace foldrank {

struct GeneEffects {
  std::vector<double> effect;  ///< The estimate over its unscaled standard error, so on the residuals' scale.
  Effect fit;                  ///< Only its variances and degrees of freedom.
  VariancePrior prior;
  std::vector<double> posterior_variance;
};

/// The question must be a single contrast. Throws ProblemError for a design with no residuals.
GeneEffects gene_effects(const Model& model, const GeneSets& sets);

/// A gene with missing values has 0 for their residuals. This factor restores the size of the rest.
double allowance_for_gaps(const Model& model, double df);

/// Each gene's residuals as independent values, one for each degree of freedom, in the basis that limma gets
/// from the QR decomposition of R's model matrix. Only fry depends on the choice of basis.
Steps<Matrix> residual_effects(const Model& model, std::vector<std::uint32_t> features);

/// Sets `mean` to the mean of the listed rows, each times its scale.
void mean_of_rows(const Matrix& rows, std::span<const double> scales, std::span<const std::uint32_t> listed,
                  std::span<double> mean);

double sum_of_squares(std::span<const double> values);

}  // namespace foldrank
