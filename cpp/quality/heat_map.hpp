#pragma once

#include "base/matrix.hpp"
#include "quality/clustering.hpp"

namespace foldrank {

/// Centres each row on its mean, in place, and if `scale` divides it by its standard deviation.
/// A constant row becomes zeros.
void standardise_rows(Matrix& values, bool scale);

Steps<Dendrogram> cluster_rows(const Matrix& values, Linkage linkage);
Steps<Dendrogram> cluster_columns(const Matrix& values, Linkage linkage);

}  // namespace foldrank
