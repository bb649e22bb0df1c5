#pragma once

#include <cstddef>

#include "model/design.hpp"
#include "model/linear_fit.hpp"
#include "model/question.hpp"

namespace foldrank {

/// Throws std::invalid_argument unless every part of the design has a valid entry for each column.
void require_well_formed(const Design& design, std::size_t columns);

/// Throws ProblemError if no sample takes part.
void require_samples(const Design& design);

/// Throws ProblemError, naming what is to blame, unless the fit's design can answer the question.
void require_answerable(const LinearFit& fit, const Question& question);

}  // namespace foldrank
