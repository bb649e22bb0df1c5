#include "quality/panels.hpp"

#include <bit>
#include <numeric>

namespace foldrank {
namespace {

constexpr std::size_t kBits = 64;
/// Rows are spread over the panels this many at a time, so that both are read and written in order.
constexpr std::size_t kRowsTogether = 32;

FOLDRANK_HOT void fetch_from(const Matrix& values, std::size_t first_row) {
  for (std::size_t i = first_row; i < std::min(first_row + kRowsTogether, values.rows()); ++i)
    fetch(values.row(i));
}

FOLDRANK_HOT void copy_columns(const Matrix& values, std::size_t first_row,
                               std::span<const std::size_t> columns, std::span<Pack> panel) {
  std::array<std::size_t, Pack::kSize> at{};
  for (std::size_t k = 0; k < at.size(); ++k) at[k] = columns[std::min(k, columns.size() - 1)];
  const bool is_run =
      std::ranges::adjacent_find(at, [](std::size_t a, std::size_t b) { return b != a + 1; }) == at.end();
  const std::size_t end = std::min(first_row + kRowsTogether, values.rows());
  for (std::size_t i = first_row; i < end; ++i) {
    const auto row = values.row(i);
    panel[i] = is_run ? Pack::made([&](std::size_t k) { return load_lanes(&row[at[0] + 2 * k]); })
                      : Pack::made([&](std::size_t k) { return Lanes{row[at[2 * k]], row[at[2 * k + 1]]}; });
  }
}

}  // namespace

Panels::Panels(std::size_t items, std::size_t length)
    : items_(items), length_(length), panels_(count()), totals_(count()), gaps_(count() * Pack::kSize) {
  for (auto& panel : panels_) panel = std::make_unique_for_overwrite<Pack[]>(length);
}

Panels Panels::of_rows(const Matrix& values) {
  Panels panels(values.rows(), values.columns());
  for (std::size_t panel = 0; panel < panels.count(); ++panel) {
    std::array<const double*, Pack::kSize> rows{};
    for (std::size_t k = 0; k < rows.size(); ++k)
      rows[k] = values.row(std::min(panel * Pack::kSize + k, values.rows() - 1)).data();
    for (std::size_t j = 0; j < values.columns(); ++j) panels[panel][j] = Pack::of(rows, j);
    panels.find_gaps(panel);
  }
  return panels;
}

Panels Panels::of_columns(const Matrix& values, std::span<const std::size_t> columns) {
  Panels panels(columns.size(), values.rows());
  for (std::size_t first = 0; first < values.rows(); first += kRowsTogether) {
    fetch_from(values, first);
    for (std::size_t panel = 0; panel < panels.count(); ++panel)
      copy_columns(values, first, columns.subspan(panel * Pack::kSize), panels[panel]);
  }
  for (std::size_t panel = 0; panel < panels.count(); ++panel) panels.find_gaps(panel);
  return panels;
}

Panels Panels::of_columns(const Matrix& values) {
  std::vector<std::size_t> columns(values.columns());
  std::iota(columns.begin(), columns.end(), 0);
  return of_columns(values, columns);
}

FOLDRANK_HOT void Panels::find_gaps(std::size_t panel) {
  const std::span<const Pack> values = (*this)[panel];
  Pack totals{};
  for (const Pack& pack : values) totals += pack;
  totals_[panel] = totals;
  for (std::size_t k = 0; k < Pack::kSize; ++k) {
    if (!is_missing(totals[k])) continue;
    std::vector<std::uint64_t>& gaps = gaps_[panel * Pack::kSize + k];
    gaps.resize((length_ + kBits - 1) / kBits);
    for (std::size_t i = 0; i < length_; ++i)
      gaps[i / kBits] |= std::uint64_t{is_missing(values[i][k])} << (i % kBits);
  }
}

std::vector<std::size_t> Panels::gaps_of(std::size_t item) const {
  std::vector<std::size_t> places;
  for (std::size_t word = 0; word < gaps_[item].size(); ++word) {
    for (std::uint64_t bits = gaps_[item][word]; bits != 0; bits &= bits - 1)
      places.push_back(word * kBits + std::countr_zero(bits));
  }
  return places;
}

std::size_t Panels::shared(std::size_t a, std::size_t b) const {
  const auto& first = gaps_[gaps_[a].empty() ? b : a];
  const auto& second = gaps_[gaps_[b].empty() ? a : b];
  std::size_t count = length_;
  for (std::size_t word = 0; word < first.size(); ++word) count -= std::popcount(first[word] | second[word]);
  return count;
}

}  // namespace foldrank
