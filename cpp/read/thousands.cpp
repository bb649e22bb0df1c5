#include "read/thousands.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace foldrank {
namespace {

constexpr std::size_t kFewestIntact = 3;
constexpr std::size_t kFewestHundreds = 3;
/// Among counts, hundreds are far commoner than hundreds of thousands.
constexpr std::size_t kHundredsForEachFraction = 4;

bool has_decimals(double value, double steps) { return std::round(value * steps) / steps == value; }

/// A column of measurements soon shows a value that rules it out.
std::optional<ShrunkenCell> shrunken_in(const Matrix& matrix, std::size_t column) {
  std::optional<ShrunkenCell> first;
  std::array<std::size_t, 1000> repeats{};
  std::size_t whole_hundreds = 0, fractions = 0, fraction_hundreds = 0, thousandths = 0;
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    const double value = matrix.row(row)[column];
    const double size = std::abs(value);
    if (size == 0 || std::isnan(size)) continue;
    if (size < 1 || size >= 1000 || !has_decimals(size, 1000)) return std::nullopt;
    const bool is_whole = size == std::floor(size);
    if (!is_whole) ++fractions;
    if (size >= 100) ++(is_whole ? whole_hundreds : fraction_hundreds);
    if (size >= 100 && is_whole) ++repeats.at(static_cast<std::size_t>(size));
    if (has_decimals(size, 100)) continue;
    ++thousandths;
    if (!first) first = {row, column, value};
  }
  // A floor or a ceiling, such as 100, counts once.
  whole_hundreds -= std::max<std::size_t>(std::ranges::max(repeats), 1) - 1;
  const bool is_shrunken = 2 * thousandths > fractions && whole_hundreds >= kFewestHundreds &&
                           whole_hundreds > kHundredsForEachFraction * fraction_hundreds;
  return is_shrunken ? first : std::nullopt;
}

}  // namespace

std::optional<ShrunkenCell> find_shrunken_thousands(const Matrix& matrix) {
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    if (const auto cell = shrunken_in(matrix, column)) return cell;
  }
  return std::nullopt;
}

bool has_lost_marks(std::span<const double> cells, double highest_log) {
  std::size_t swollen = 0, between = 0, intact = 0;
  for (const double value : cells) {
    const double size = std::abs(value);
    const bool is_whole = size == std::floor(size);
    if (size > highest_log && !is_whole) return false;
    if (size > highest_log) ++(size < 1000 ? between : swollen);
    if (size > 1 && !is_whole) ++intact;
  }
  return 2 * swollen > cells.size() && intact >= kFewestIntact && between < intact;
}

}  // namespace foldrank
