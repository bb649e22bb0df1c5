#include "quality/libraries.hpp"

#include <algorithm>
#include <functional>

#include "numeric/summary.hpp"
#include "prepare/log_cpm.hpp"
#include "prepare/slices.hpp"

namespace foldrank {

Steps<LibraryContents> library_contents(const Matrix& log_cpm, std::vector<double> library_sizes,
                                        std::vector<std::size_t> mitochondrial,
                                        std::vector<std::size_t> ribosomal) {
  constexpr std::size_t kTop = 50;
  constexpr std::size_t kColumnsPerStep = 8;
  const LogCpm scale(log_cpm, library_sizes);
  LibraryContents contents;
  if (!mitochondrial.empty()) contents.mitochondrial_share.emplace();
  if (!ribosomal.empty()) contents.ribosomal_share.emplace();
  const auto measure = [&](std::size_t column, std::span<double> counts) {
    for (double& value : counts) value = is_missing(value) ? 0 : scale.count_of(value, column);
    const double total = sum(counts);
    const auto share = [&](const std::vector<std::size_t>& rows) {
      double within = 0;
      for (const std::size_t row : rows) within += row < counts.size() ? counts[row] : 0;
      return within / total;
    };
    if (contents.mitochondrial_share) contents.mitochondrial_share->push_back(share(mitochondrial));
    if (contents.ribosomal_share) contents.ribosomal_share->push_back(share(ribosomal));
    contents.detected.push_back(
        static_cast<double>(std::ranges::count_if(counts, [](double count) { return count > 0; })));
    const auto top = counts.first(std::min(kTop, counts.size()));
    std::ranges::nth_element(counts, top.end(), std::greater{});
    contents.top_share.push_back(sum(top) / total);
  };
  for (std::size_t first = 0; first < log_cpm.columns(); first += kColumnsPerStep) {
    co_yield share_done(first, log_cpm.columns());
    for_each_column(log_cpm, {first, kColumnsPerStep}, measure);
  }
  co_return contents;
}

}  // namespace foldrank
