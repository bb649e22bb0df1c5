#include "quality/heat_map.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/summary.hpp"
#include "read/reshape.hpp"

namespace foldrank {

void standardise_rows(Matrix& values, bool scale) {
  for (std::size_t i = 0; i < values.rows(); ++i) {
    const std::vector<double> present = present_values(values.row(i));
    const double deviation = std::sqrt(variance(present));
    if (present.empty()) continue;
    const double centre = deviation > 0 ? mean(present) : present.front();
    const double unit = scale && deviation > 0 ? deviation : 1;
    for (double& value : values.row(i)) value = (value - centre) / unit;
  }
}

Dendrogram cluster_rows(const Matrix& values, Linkage linkage) {
  return cluster(row_distances(values), values.rows(), linkage);
}

Dendrogram cluster_columns(const Matrix& values, Linkage linkage) {
  return cluster_rows(transpose(values), linkage);
}

}  // namespace foldrank
