#include "model/term_sums.hpp"

#include <map>

#include "base/hot.hpp"
#include "model/terms.hpp"

namespace foldrank {

TermSums::TermSums(std::span<const SampleList> sets, std::span<const SampleList> indicators,
                   std::size_t others, std::size_t samples, bool is_triangle)
    : indicators_(indicators.size()) {
  std::vector<std::vector<std::size_t>> terms_of(samples);
  for (std::size_t term = 0; term < indicators.size(); ++term) {
    for (const std::size_t i : indicators[term]) terms_of[i].push_back(term);
  }
  const auto add = [&](std::size_t term, std::size_t offset, std::size_t count) {
    sums_.push_back({term});
    sources_.push_back({offset, samples_.size() - count, count});
  };
  for (std::size_t set = 0; set < sets.size(); ++set) {
    std::map<std::size_t, SampleList> shared;
    for (const std::size_t i : sets[set]) {
      for (const std::size_t term : terms_of[i]) {
        if (!is_triangle || term >= set) shared[term].push_back(i);
      }
    }
    for (const auto& [term, list] : shared) {
      samples_.insert(samples_.end(), list.begin(), list.end());
      add(term, 0, list.size());
    }
    samples_.insert(samples_.end(), sets[set].begin(), sets[set].end());
    for (std::size_t k = 0; k < others; ++k) add(indicators.size() + k, k * samples, sets[set].size());
    starts_.push_back(sums_.size());
  }
}

FOLDRANK_HOT void TermSums::update(std::span<const double> weights, std::span<const double> weighted) {
  const std::span<const std::size_t> samples = samples_;
  const std::span<const Source> sources = sources_;
  const std::span<Sum> sums = sums_;
  for (std::size_t k = 0; k < sums.size(); ++k) {
    const auto values = sums[k].term < indicators_ ? weights : weighted.subspan(sources[k].offset);
    sums[k].value = sum_over(samples.subspan(sources[k].first, sources[k].count),
                             [&](std::size_t i) { return values[i]; });
  }
}

}  // namespace foldrank
