#pragma once

// Which method replicates best: each one's list in one study, judged by the others.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "replication/estimates.hpp"

namespace foldrank {

struct ListVerdict {
  /// Of the list's genes, the share that another study confirms, and the same for genes drawn at random.
  double confirmed = 0;
  double by_chance = 0;
  /// How well the whole ranking finds the genes that are strongest in the other studies together.
  double auc = 0;
};

/// Judges rankings of the study `own` by the studies `others`. It copies what it needs.
class ReplicationJudge {
 public:
  ReplicationJudge(const Estimates& own, std::span<const Estimates> others, std::size_t longest);

  /// A list is this long: `longest`, or a tenth of the genes that can be judged if that is fewer.
  std::size_t length() const { return length_; }
  /// Everything is missing if too few genes can be judged.
  ListVerdict judge(std::span<const double> rank) const;

 private:
  /// For each gene, the share of the other studies with it that confirm it; missing if it cannot be judged.
  std::vector<double> confirmed_;
  std::vector<std::int32_t> labels_;
  std::size_t length_ = 0;
};

}  // namespace foldrank
