#include "quality/libraries.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "base/hot.hpp"
#include "numeric/summary.hpp"
#include "numeric/tabulate.hpp"
#include "prepare/log_cpm.hpp"
#include "prepare/slices.hpp"

namespace foldrank {
namespace {

constexpr std::size_t kTop = 50;

struct Library {
  double total = 0;
  double detected = 0;
  std::array<double, kTop> top{};  ///< A heap, with the least in front.
};

/// Missing counts add nothing.
FOLDRANK_HOT void add_row(std::span<const double> counts, std::span<Library> libraries) {
  for (std::size_t j = 0; j < counts.size(); ++j) {
    auto& [total, detected, top] = libraries[j];
    total += counts[j] > 0 ? counts[j] : 0;
    detected += counts[j] > 0 ? 1 : 0;
    if (!(counts[j] > top.front())) continue;
    std::ranges::pop_heap(top, std::greater{});
    top.back() = counts[j];
    std::ranges::push_heap(top, std::greater{});
  }
}

}  // namespace

Steps<LibraryContents> library_contents(const Matrix& log_cpm, std::vector<double> library_sizes,
                                        std::vector<std::size_t> mitochondrial,
                                        std::vector<std::size_t> ribosomal) {
  const LogCpm scale(log_cpm, library_sizes);
  const std::size_t samples = log_cpm.columns();
  std::vector<double> counts(samples);
  const auto add = [&](std::size_t row, std::span<Library> libraries) {
    scale.counts_of(log_cpm.row(row), counts);
    add_row(counts, libraries);
  };
  std::vector<Library> all(samples);
  for (Slice rows = next_slice(0, samples); rows.first < log_cpm.rows(); rows.first += rows.count) {
    co_yield share_done(rows.first, log_cpm.rows());
    for (std::size_t i = rows.first; i < end_of(rows, log_cpm.rows()); ++i) add(i, all);
  }
  const auto shares_of = [&](std::span<const std::size_t> rows) {
    require_rows(log_cpm, rows);
    std::vector<Library> within(samples);
    for (const std::size_t row : rows) add(row, within);
    return tabulate(samples, [&](std::size_t j) { return within[j].total / all[j].total; });
  };
  LibraryContents contents;
  contents.detected = tabulate(samples, [&](std::size_t j) { return all[j].detected; });
  contents.top_share = tabulate(samples, [&](std::size_t j) { return sum(all[j].top) / all[j].total; });
  if (!mitochondrial.empty()) contents.mitochondrial_share = shares_of(mitochondrial);
  if (!ribosomal.empty()) contents.ribosomal_share = shares_of(ribosomal);
  co_return contents;
}

}  // namespace foldrank
