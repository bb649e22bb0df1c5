#include "read/cdf.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "read/byte_reader.hpp"
#include "read/cdf_formats.hpp"
#include "read/section_lines.hpp"

namespace foldrank {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSignatureBytes = 8;

char complement(char base) {
  constexpr std::string_view kBases = "ACGTacgt";
  const std::size_t index = kBases.find(base);
  return index == std::string_view::npos ? '?' : "TGCA"[index % 4];
}

bool is_perfect_match(const ListedCell& cell) {
  const char wanted = complement(cell.target_base);
  return cell.probe_base == wanted || cell.probe_base == wanted + ('a' - 'A');
}

std::vector<std::uint32_t> indices_of(std::span<const ListedCell> cells, ChipSize size) {
  std::vector<std::uint32_t> indices(cells.size());
  std::ranges::transform(cells, indices.begin(), [&](const ListedCell& cell) {
    if (size.contains(cell.x, cell.y)) return size.index(cell.x, cell.y);
    throw ProblemError(
        {.cause = "A probe lies outside the chip.", .remedy = "Copy or download the file again."});
  });
  return indices;
}

}  // namespace

ProbeSet make_probe_set(std::string_view name, std::span<ListedCell> cells, ChipSize size) {
  const std::span<ListedCell> mismatch = std::ranges::partition(cells, is_perfect_match);
  const std::span<ListedCell> perfect = cells.first(cells.size() - mismatch.size());
  const auto place = [](const ListedCell& cell) { return std::tuple(cell.atom, cell.y, cell.x); };
  std::ranges::sort(perfect, {}, place);
  std::ranges::sort(mismatch, {}, place);
  ProbeSet set{std::string(name), indices_of(perfect, size), indices_of(mismatch, size)};
  if (!std::ranges::equal(perfect, mismatch, {}, &ListedCell::atom, &ListedCell::atom)) set.mismatch.clear();
  return set;
}

ChipLayout::ChipLayout(std::string name, ChipSize size, std::vector<ProbeSet> probe_sets)
    : name_(std::move(name)), size_(size), probe_sets_(std::move(probe_sets)) {
  std::erase_if(probe_sets_, [](const ProbeSet& set) { return set.perfect.empty(); });
  if (probe_sets_.empty()) {
    throw ProblemError({.cause = "This CDF has no expression probe sets.",
                        .remedy = "Genotyping, tiling and resequencing chips cannot be analysed here."});
  }
  std::ranges::stable_sort(probe_sets_, {}, &ProbeSet::name);
  for (const ProbeSet& set : probe_sets_) probes_ += set.perfect.size();
}

ChipLayout parse_cdf(std::string_view bytes) {
  if (bytes.size() < kSignatureBytes) throw_cut_off();
  if (opens_with(bytes, "[CDF]")) return parse_text_cdf(bytes);
  if (bytes.starts_with("\x43\0\0\0"sv)) return parse_binary_cdf(bytes);
  throw ProblemError(
      {.cause = "This is not a CDF file.", .remedy = "Give the chip's CDF, as text or binary."});
}

}  // namespace foldrank
