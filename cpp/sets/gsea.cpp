#include "sets/gsea.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <utility>

#include "base/hot.hpp"
#include "base/missing.hpp"
#include "methods/method.hpp"
#include "numeric/random.hpp"
#include "numeric/ranks.hpp"

namespace foldrank {
namespace {

struct RankedList {
  std::vector<std::uint32_t> place_of;
  std::vector<double> weight_at;
};

RankedList ranked_list(const GeneSets& sets, std::span<const double> scores) {
  std::vector<double> negated = of_background(sets, scores);
  double largest = 0;
  for (double& score : negated) largest = std::max(largest, std::abs(score = -score));
  RankedList list{.place_of = std::vector<std::uint32_t>(negated.size()), .weight_at = {}};
  for (const std::uint32_t gene : ascending_order(negated)) {
    list.place_of[gene] = list.weight_at.size();
    list.weight_at.push_back(largest > 0 ? std::abs(negated[gene]) / largest : 1);
  }
  return list;
}

FOLDRANK_HOT RunningScore walk(const RankedList& list, std::span<const std::uint32_t> genes) {
  RunningScore run;
  run.genes.assign(genes.begin(), genes.end());
  std::ranges::sort(run.genes, {}, [&](std::uint32_t gene) { return list.place_of[gene]; });
  double total = 0;
  for (const std::uint32_t gene : run.genes)
    total += list.weight_at[run.places.emplace_back(list.place_of[gene])];
  const auto others = static_cast<double>(list.weight_at.size() - genes.size());
  double gained = 0;
  for (std::size_t i = 0; i < genes.size(); ++i) {
    const double lost = static_cast<double>(run.places[i] - i) / others;
    run.before.push_back(gained - lost);
    gained += total > 0 ? list.weight_at[run.places[i]] / total : 1 / static_cast<double>(genes.size());
    run.after.push_back(gained - lost);
  }
  const auto top = std::ranges::max_element(run.after);
  const auto bottom = std::ranges::min_element(run.before);
  run.es = *top >= -*bottom ? *top : *bottom;
  if (run.es >= 0)
    run.leading_edge.assign(run.genes.begin(), run.genes.begin() + (top - run.after.begin()) + 1);
  else
    run.leading_edge.assign(run.genes.rbegin(), run.genes.rend() - (bottom - run.before.begin()));
  return run;
}

/// A random set that grows, so that one draw serves every size. Nearly all the time goes here, so it works on
/// four single-precision values at once, whose rounding is far below the sampling error.
class GrowingSet {
 public:
  /// Scores that differ by less are taken to be equal.
  static constexpr double kRounding = 1e-6;

  GrowingSet(const RankedList& list, std::size_t most)
      : weight_at_(list.weight_at.begin(), list.weight_at.end()),
        deck_(weight_at_.size()),
        marks_(deck_.size() / 64 + 1),
        places_(most + 2 * kWidth),
        gained_(most + 2 * kWidth) {
    std::iota(deck_.begin(), deck_.end(), 0);
  }

  void clear() { size_ = 0; }

  FOLDRANK_HOT void grow_to(std::size_t size, Random& random) {
    for (std::size_t i = size_; i < size; ++i) std::swap(deck_[i], deck_[i + random.index(deck_.size() - i)]);
    if (size - size_ > 256) return rebuild(size);
    while (size_ < size) insert(deck_[size_]);
  }

  FOLDRANK_HOT double score() const {
    const float total = gained_[kWidth + size_ - 1];
    if (!(total > 0)) return 0;
    // Scaled by the total, so that the loop need not divide.
    const float loss = total / static_cast<float>(deck_.size() - size_);
    Four top = {};
    Four bottom = {};
    Four index = {0, 1, 2, 3};
    const auto take = [&](Four lost, Four before, Four after) {
      top = top < after - lost ? after - lost : top;
      bottom = before - lost < bottom ? before - lost : bottom;
    };
    std::size_t at = kWidth;
    for (; at <= size_; at += kWidth, index += kWidth * 1.0F)
      take((load(places_, at) - index) * loss, load(gained_, at - 1), load(gained_, at));
    for (; at < kWidth + size_; ++at) {
      const float lost = (places_[at] - static_cast<float>(at - kWidth)) * loss;
      take(Four{} + lost, Four{} + gained_[at - 1], Four{} + gained_[at]);
    }
    const float highest = std::max({top[0], top[1], top[2], top[3]});
    const float lowest = std::min({bottom[0], bottom[1], bottom[2], bottom[3]});
    return (highest >= -lowest ? highest : lowest) / total;
  }

 private:
  using Four = float __attribute__((vector_size(16)));
  static constexpr std::size_t kWidth = 4;

  static Four load(const std::vector<float>& values, std::size_t at) {
    Four four;
    std::memcpy(&four, &values[at], sizeof four);
    return four;
  }
  static void store(std::vector<float>& values, std::size_t at, Four four) {
    std::memcpy(&values[at], &four, sizeof four);
  }

  void insert(std::uint32_t drawn) {
    const auto place = static_cast<float>(drawn);
    const float weight = weight_at_[drawn];
    std::size_t at = kWidth + size_++;
    // The zeros in front stop both loops.
    for (; places_[at - kWidth] > place; at -= kWidth) {
      store(places_, at - kWidth + 1, load(places_, at - kWidth));
      store(gained_, at - kWidth + 1, load(gained_, at - kWidth) + weight);
    }
    for (; places_[at - 1] > place; --at) {
      places_[at] = places_[at - 1];
      gained_[at] = gained_[at - 1] + weight;
    }
    places_[at] = place;
    gained_[at] = gained_[at - 1] + weight;
  }

  /// No place is drawn twice, so marking them and reading the marks in order is quicker than comparing them.
  void sort(std::span<std::uint32_t> drawn) {
    for (const std::uint32_t place : drawn) marks_[place / 64] |= std::uint64_t{1} << (place % 64);
    auto next = drawn.begin();
    for (std::size_t word = 0; word < marks_.size(); ++word) {
      for (std::uint64_t bits = std::exchange(marks_[word], 0); bits != 0; bits &= bits - 1)
        *next++ = 64 * word + std::countr_zero(bits);
    }
  }

  /// Quicker than inserting very many.
  void rebuild(std::size_t size) {
    size_ = size;
    const auto drawn = std::span(deck_).first(size);
    sort(drawn);
    for (std::size_t i = 0; i < size; ++i) {
      places_[kWidth + i] = static_cast<float>(drawn[i]);
      gained_[kWidth + i] = gained_[kWidth + i - 1] + weight_at_[drawn[i]];
    }
  }

  std::vector<float> weight_at_;
  std::vector<std::uint32_t> deck_;   ///< Every place, with the set's first.
  std::vector<std::uint64_t> marks_;  ///< A bit for each place, all clear between sorts.
  std::size_t size_ = 0;
  /// Each after kWidth zeros: the set's places in ascending order, and the running total of their weights.
  std::vector<float> places_;
  std::vector<float> gained_;
};

/// The random sets of one size whose scores have one sign.
struct Tally {
  std::vector<double> observed;        ///< The sizes of the real sets' scores, ascending.
  std::vector<std::uint32_t> reached;  ///< How many draws reached exactly so many of those.
  double draws = 0;
  double total = 0;

  void add(double size) {
    ++draws;
    total += size;
    ++reached[std::ranges::upper_bound(observed, size + GrowingSet::kRounding) - observed.begin()];
  }

  double p(double size) const {
    const auto place = std::ranges::lower_bound(observed, size) - observed.begin();
    return (1 + std::accumulate(reached.begin() + place + 1, reached.end(), 0.0)) / (1 + draws);
  }
};

}  // namespace

RunningScore running_score(const GeneSets& sets, std::span<const double> scores, std::size_t set) {
  return walk(ranked_list(sets, scores), sets[set]);
}

Steps<Enrichment> gsea(GeneSets sets, std::vector<double> scores, std::size_t draws, std::uint32_t seed) {
  const RankedList list = ranked_list(sets, scores);
  Enrichment result;
  result.edge_starts = {0};
  std::map<std::size_t, std::array<Tally, 2>> by_size;
  for (std::size_t set = 0; set < sets.count(); ++set) {
    const RunningScore run = walk(list, sets[set]);
    result.es.push_back(run.es);
    result.edge_genes.insert(result.edge_genes.end(), run.leading_edge.begin(), run.leading_edge.end());
    result.edge_starts.push_back(result.edge_genes.size());
    by_size[sets[set].size()][run.es < 0].observed.push_back(std::abs(run.es));
    if (set % 256 == 0) co_yield 0.1 * share_done(set, sets.count());
  }
  for (auto& [size, tallies] : by_size) {
    for (Tally& tally : tallies) {
      std::ranges::sort(tally.observed);
      tally.reached.resize(tally.observed.size() + 1);
    }
  }

  Random random(seed);
  GrowingSet growing(list, by_size.empty() ? 0 : by_size.rbegin()->first);
  for (std::size_t draw = 0; draw < draws; ++draw) {
    growing.clear();
    for (auto& [size, tallies] : by_size) {
      growing.grow_to(size, random);
      const double es = growing.score();
      tallies[es < 0].add(std::abs(es));
    }
    if (draw % 16 == 0) co_yield 0.1 + 0.9 * share_done(draw, draws);
  }

  for (std::size_t set = 0; set < sets.count(); ++set) {
    const double es = result.es[set];
    const Tally& tally = by_size[sets[set].size()][es < 0];
    result.test.statistic.push_back(tally.total > 0 ? es * tally.draws / tally.total : kMissing);
    result.test.p.push_back(tally.p(std::abs(es)));
  }
  result.test.fdr = false_discovery_rates(result.test.p);
  co_return result;
}

}  // namespace foldrank
