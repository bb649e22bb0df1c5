#include "quality/clustering.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/missing.hpp"
#include "numeric/lanes.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kItemsPerStep = 8;

double distance_between_complete(std::span<const double> a, std::span<const double> b) {
  using Vector = Eigen::Map<const Eigen::VectorXd>;
  return (Vector(a.data(), a.size()) - Vector(b.data(), b.size())).norm();
}

double distance_between(std::span<const double> a, std::span<const double> b) {
  Lanes squares{};
  Lanes shared{};
  const auto add = [&](Lanes difference) {
    const Lanes square = difference * difference;
    const LaneMask present = square >= Lanes{};
    squares += where(present, square);
    shared += where(present, Lanes{1, 1});
  };
  for (std::size_t j = 0; j + 1 < a.size(); j += 2) add(load_lanes(&a[j]) - load_lanes(&b[j]));
  if (a.size() % 2 != 0) add(Lanes{a.back() - b.back(), kMissing});
  if (total(shared) == 0) return kMissing;
  return std::sqrt(total(squares) / (total(shared) / static_cast<double>(a.size())));
}

/// A cluster lives at the index of its first item, and remembers the nearest cluster after it.
struct Cluster {
  std::int32_t name;
  double size = 1;  ///< 0 once merged into another.
  std::size_t nearest = 0;
  double gap = HUGE_VAL;
};

class Agglomeration {
 public:
  Agglomeration(std::vector<double> distances, std::size_t items, Linkage linkage)
      : distances_(std::move(distances)), linkage_(linkage) {
    double largest = 0;
    for (const double distance : distances_)
      largest = std::isfinite(distance) ? std::max(largest, distance) : largest;
    for (double& distance : distances_) {
      if (!std::isfinite(distance)) distance = largest;
      if (linkage_ == Linkage::ward) distance *= distance;
    }
    for (std::size_t i = 0; i < items; ++i) clusters_.push_back({.name = -static_cast<std::int32_t>(i + 1)});
    for (std::size_t i = 0; i < items; ++i) find_nearest(i);
  }

  void merge_closest(Dendrogram& tree) {
    const auto closest = std::ranges::min_element(clusters_, {}, &Cluster::gap);
    const auto kept = static_cast<std::size_t>(closest - clusters_.begin());
    const std::size_t gone = closest->nearest;
    record(tree, clusters_[kept], clusters_[gone]);
    for (std::size_t other = 0; other < clusters_.size(); ++other) {
      if (clusters_[other].size == 0 || other == kept || other == gone) continue;
      distance(kept, other) = merged_distance(kept, gone, other);
    }
    clusters_[kept].name = static_cast<std::int32_t>(tree.height.size());
    clusters_[kept].size += std::exchange(clusters_[gone].size, 0);
    clusters_[gone].gap = HUGE_VAL;
    // With these linkages a merge never brings a cluster nearer, so only those that pointed here can change.
    for (std::size_t i = 0; i < gone; ++i) {
      const Cluster& cluster = clusters_[i];
      if (cluster.size > 0 && (cluster.nearest == kept || cluster.nearest == gone)) find_nearest(i);
    }
  }

 private:
  double& distance(std::size_t a, std::size_t b) {
    return distances_[std::min(a, b) * clusters_.size() + std::max(a, b)];
  }

  void find_nearest(std::size_t index) {
    Cluster& cluster = clusters_[index];
    cluster.gap = HUGE_VAL;
    for (std::size_t other = index + 1; other < clusters_.size(); ++other) {
      if (clusters_[other].size == 0 || distance(index, other) >= cluster.gap) continue;
      cluster.gap = distance(index, other);
      cluster.nearest = other;
    }
  }

  /// The Lance–Williams update.
  double merged_distance(std::size_t a, std::size_t b, std::size_t other) {
    const double to_a = distance(a, other);
    const double to_b = distance(b, other);
    const double size_a = clusters_[a].size;
    const double size_b = clusters_[b].size;
    const double size = clusters_[other].size;
    if (linkage_ == Linkage::complete) return std::max(to_a, to_b);
    if (linkage_ == Linkage::average) return (size_a * to_a + size_b * to_b) / (size_a + size_b);
    return ((size_a + size) * to_a + (size_b + size) * to_b - size * distance(a, b)) /
           (size_a + size_b + size);
  }

  /// A single item goes to the left of a cluster, and an earlier cluster to the left of a later one.
  void record(Dendrogram& tree, const Cluster& first, const Cluster& second) const {
    const bool swap = first.name > 0 && second.name < first.name;
    tree.left.push_back(swap ? second.name : first.name);
    tree.right.push_back(swap ? first.name : second.name);
    tree.height.push_back(linkage_ == Linkage::ward ? std::sqrt(first.gap) : first.gap);
  }

  std::vector<double> distances_;
  Linkage linkage_;
  std::vector<Cluster> clusters_;
};

std::vector<std::size_t> leaf_order(const Dendrogram& tree) {
  std::vector<std::size_t> order;
  std::vector<std::int32_t> pending{tree.height.empty() ? -1 : static_cast<std::int32_t>(tree.height.size())};
  while (!pending.empty()) {
    const std::int32_t node = pending.back();
    pending.pop_back();
    if (node < 0) {
      order.push_back(static_cast<std::size_t>(-node - 1));
    } else {
      pending.push_back(tree.right[node - 1]);
      pending.push_back(tree.left[node - 1]);
    }
  }
  return order;
}

}  // namespace

Steps<std::vector<double>> row_distances(const Matrix& values) {
  const std::size_t rows = values.rows();
  std::vector<double> distances(rows * rows);
  std::vector<bool> complete(rows);
  for (std::size_t a = 0; a < rows; ++a) {
    complete[a] = std::ranges::none_of(values.row(a), is_missing);
    for (std::size_t b = 0; b < a; ++b) {
      const auto between = complete[a] && complete[b] ? distance_between_complete : distance_between;
      distances[a * rows + b] = distances[b * rows + a] = between(values.row(a), values.row(b));
    }
    if (a % kItemsPerStep == 0) co_yield share_done(a * a, rows * rows);
  }
  co_return distances;
}

Steps<Dendrogram> cluster(std::vector<double> distances, std::size_t items, Linkage linkage) {
  if (distances.size() != items * items) throw std::invalid_argument("The distances are not a square");
  Dendrogram tree;
  if (items == 0) co_return tree;
  Agglomeration agglomeration(std::move(distances), items, linkage);
  for (std::size_t merges = 1; merges < items; ++merges) {
    agglomeration.merge_closest(tree);
    if (merges % kItemsPerStep == 0) co_yield share_done(merges, items);
  }
  tree.order = leaf_order(tree);
  co_return tree;
}

}  // namespace foldrank
