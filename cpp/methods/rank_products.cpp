#include "methods/rank_products.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "base/problem.hpp"
#include "base/quoted.hpp"
#include "model/strata.hpp"
#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

/// A log rank then fits 32 bits, a double holds the exact sum of two million, and a product is off by
/// at most 4e-9 of itself.
constexpr double kFixedPoint = 1U << 27U;
/// Comparisons are listed in bands of this many A samples, so that a block is a square of them.
constexpr std::size_t kBand = 16;
constexpr std::size_t kBlockColumns = 2 * kBand;
/// Short columns may be more in number, up to this many cells.
constexpr std::size_t kBlockCells = 1U << 19U;
/// Rows are turned into columns a few at a time, so that both stay in the cache.
constexpr std::size_t kRowsAtOnce = 32;

/// The samples of A and of B that are compared with each other.
std::vector<Sides> compared_samples(const Model& model) {
  std::vector<Sides> all;
  if (!model.groups()) return all;
  for (const Stratum& stratum : matched_strata(model.design(), *model.groups())) {
    Sides& sides = all.emplace_back();
    for (const auto& unit : stratum.a) sides.a.insert(sides.a.end(), unit.begin(), unit.end());
    for (const auto& unit : stratum.b) sides.b.insert(sides.b.end(), unit.begin(), unit.end());
  }
  return all;
}

bool varies_within(const Covariate& covariate, const Sides& sides) {
  const auto differs = [&](std::size_t column) {
    return covariate.values[column] != covariate.values[sides.a[0]];
  };
  return std::ranges::any_of(sides.a, differs) || std::ranges::any_of(sides.b, differs);
}

/// Every pair of samples counts alike, so every subject does only if all have as many samples.
bool subjects_count_alike(const Model& model) {
  const Factor& subject = *model.design().subject;
  std::map<std::int64_t, std::array<std::size_t, 2>> counts;
  for (const std::size_t side : {0, 1}) {
    for (const std::size_t column : side == 0 ? model.columns_a() : model.columns_b()) {
      const std::int64_t code = subject.codes[column];
      ++counts[code >= 0 ? code : -1 - static_cast<std::int64_t>(column)][side];
    }
  }
  std::set<std::array<std::size_t, 2>> patterns;
  for (const auto& [code, pattern] : counts) patterns.insert(pattern);
  return patterns.size() == 1 ||
         (patterns.size() == 2 && (*patterns.begin())[0] == 0 && (*patterns.rbegin())[1] == 0);
}

class LogRankTotals {
 public:
  explicit LogRankTotals(std::size_t features)
      : log_half_(2 * features + 2), totals_(features), differences_(features), absences_(features) {
    for (std::size_t twice = 2; twice < log_half_.size(); ++twice) {
      log_half_[twice] =
          static_cast<std::uint32_t>(std::rint(std::log(static_cast<double>(twice) / 2) * kFixedPoint));
    }
  }

  void add(const ComparisonBlock& block) {
    const auto column = [&](std::size_t at) {
      return block.cells.data() + block.comparisons[at] * block.features;
    };
    for (std::size_t at = 0; at < block.comparisons.size(); at += 2) add(column(at), column(at + 1));
  }

  FOLDRANK_HOT void add(const double* a, const double* b) {
    const std::span<double> differences = differences_;
    for (std::size_t i = 0; i < differences.size(); ++i) differences[i] = b[i] - a[i];
    const auto ranks = ranker_.twice_midranks(differences);
    const std::uint32_t* log_half = log_half_.data();
    const std::uint32_t* reversed = log_half + 2 * (ranker_.present() + 1);
    Total* totals = totals_.data();
#pragma clang loop unroll_count(4)
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      if (ranks[i] == 0) [[unlikely]] {
        ++absences_[i];
        continue;
      }
      totals[i].up += *(reversed - ranks[i]);
      totals[i].down += log_half[ranks[i]];
    }
    ++comparisons_;
  }

  RankSums sums() const {
    RankSums sums;
    for (std::size_t i = 0; i < totals_.size(); ++i) {
      sums.up.push_back(static_cast<double>(totals_[i].up));
      sums.down.push_back(static_cast<double>(totals_[i].down));
      sums.count.push_back(comparisons_ - absences_[i]);
    }
    return sums;
  }

 private:
  struct Total {
    std::uint64_t up = 0;
    std::uint64_t down = 0;
  };

  std::vector<std::uint32_t> log_half_;  ///< By twice the rank, since a midrank may end in a half.
  std::vector<Total> totals_;
  std::vector<double> differences_;
  std::vector<std::uint32_t> absences_;
  std::uint32_t comparisons_ = 0;
  Ranker ranker_;
};

}  // namespace

Obstacle rank_product_obstacle(const Model& model) {
  const Design& design = model.design();
  if (Obstacle obstacle = needs_two_groups(model)) return obstacle;
  if (design.subject && !subjects_count_alike(model))
    return "Rank products count every sample alike, so subjects with more samples would count for more.";
  const auto strata = compared_samples(model);
  if (strata.empty()) {
    return "Rank products compare samples within a pair or batch, and no sample of one group shares them all "
           "with a sample of the other.";
  }
  for (const Covariate& covariate : design.covariates) {
    if (std::ranges::any_of(strata,
                            [&](const Sides& stratum) { return varies_within(covariate, stratum); })) {
      return "Rank products compare samples directly, so they cannot allow for the measurement " +
             in_quotes(covariate.name) + ".";
    }
  }
  return std::nullopt;
}

std::vector<std::uint32_t> rank_product_comparisons(const Model& model) {
  if (const auto obstacle = rank_product_obstacle(model)) throw ProblemError({.cause = *obstacle});
  std::vector<std::uint32_t> comparisons;
  for (const Sides& stratum : compared_samples(model)) {
    for (std::size_t first = 0; first < stratum.a.size(); first += kBand) {
      const auto band = std::span(stratum.a).subspan(first, std::min(kBand, stratum.a.size() - first));
      for (const std::size_t b : stratum.b) {
        for (const std::size_t a : band) {
          comparisons.push_back(a);
          comparisons.push_back(b);
        }
      }
    }
  }
  return comparisons;
}

double rank_product_work(const Model& model) {
  std::size_t count = 0;
  for (const Sides& stratum : compared_samples(model)) count += stratum.a.size() * stratum.b.size();
  return static_cast<double>(count) * static_cast<double>(model.matrix().rows());
}

ComparisonBlock first_block(const Matrix& matrix, std::span<const std::uint32_t> comparisons) {
  if (comparisons.size() % 2 != 0) throw std::invalid_argument("Each comparison takes two columns");
  ComparisonBlock block{.features = matrix.rows(), .cells = {}, .comparisons = {}};
  const std::size_t most = std::max(kBlockColumns, kBlockCells / (block.features + 1));
  std::vector<std::uint32_t> held;
  std::vector<std::optional<std::uint32_t>> places(matrix.columns());
  for (std::size_t at = 0; at < comparisons.size(); at += 2) {
    const auto pair = comparisons.subspan(at, 2);
    if (held.size() + std::ranges::count_if(pair, [&](auto column) { return !places.at(column); }) > most)
      break;
    for (const std::uint32_t column : pair) {
      std::optional<std::uint32_t>& place = places[column];
      if (!place) {
        place = held.size();
        held.push_back(column);
      }
      block.comparisons.push_back(*place);
    }
  }
  block.cells.resize(block.features * held.size());
  for (std::size_t first = 0; first < block.features; first += kRowsAtOnce) {
    const std::size_t end = std::min(first + kRowsAtOnce, block.features);
    for (std::size_t k = 0; k < held.size(); ++k) {
      for (std::size_t i = first; i < end; ++i) block.cells[k * block.features + i] = matrix.row(i)[held[k]];
    }
  }
  return block;
}

RankSums sum_block(const ComparisonBlock& block) {
  const auto is_held = [&](std::uint64_t column) {
    return (column + 1) * block.features <= block.cells.size();
  };
  if (block.comparisons.size() % 2 != 0 || !std::ranges::all_of(block.comparisons, is_held)) {
    throw std::invalid_argument("The comparisons do not fit the block");
  }
  LogRankTotals totals(block.features);
  totals.add(block);
  return totals.sums();
}

RankSums sum_log_ranks(const Matrix& matrix, std::span<const std::uint32_t> comparisons) {
  LogRankTotals totals(matrix.rows());
  while (!comparisons.empty()) {
    const ComparisonBlock block = first_block(matrix, comparisons);
    totals.add(block);
    comparisons = comparisons.subspan(block.comparisons.size());
  }
  return totals.sums();
}

Scores score_rank_sums(const RankSums& sums) {
  const std::size_t features = sums.count.size();
  if (sums.up.size() != features || sums.down.size() != features)
    throw std::invalid_argument("Uneven rank sums");
  std::vector<double> up(features);
  std::vector<double> down(features);
  std::vector<double> strength(features);
  Scores scores;
  scores.reasons = {"", "No two samples that are compared both have a value."};
  for (std::size_t i = 0; i < features; ++i) {
    const double count = sums.count[i] > 0 ? sums.count[i] : kMissing;
    up[i] = std::exp(sums.up[i] / count / kFixedPoint);
    down[i] = std::exp(sums.down[i] / count / kFixedPoint);
    scores.score.push_back(std::min(up[i], down[i]));
    scores.reason.push_back(is_missing(count) ? 1 : 0);
    strength[i] = -scores.score[i];
  }
  scores.rank = ranks_from_strongest(strength);
  scores.details = {{"up", std::move(up)}, {"down", std::move(down)}, {"comparisons", sums.count}};
  return scores;
}

Scores score_rank_products(const Scoring& scoring) {
  return score_rank_sums(sum_log_ranks(scoring.model.matrix(), rank_product_comparisons(scoring.model)));
}

}  // namespace foldrank
