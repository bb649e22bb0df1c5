#include "quality/heat_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

Steps<Dendrogram> cluster_rows(const Matrix& values, Linkage linkage) {
  auto distances = co_await part(row_distances(values), 0, 0.8);
  co_return co_await part(cluster(std::move(distances), values.rows(), linkage), 0.8, 1);
}

Steps<Dendrogram> cluster_columns(const Matrix& values, Linkage linkage) {
  const Matrix transposed = transpose(values);
  co_return co_await part(cluster_rows(transposed, linkage), 0, 1);
}

}  // namespace foldrank
