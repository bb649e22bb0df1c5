#include "genes/identify.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "base/hot.hpp"

namespace foldrank {
namespace {

/// Below this share of known labels, the few that match do so by chance, as a fly's genes would.
constexpr double kLeastKnown = 0.25;
constexpr std::size_t kMostNumbersTried = 2000;
constexpr std::string_view kDigits = "0123456789";

using Names = boost::container::small_vector<std::string_view, 1>;

std::vector<std::string_view> cells_of(const GeneColumn& column) { return unpack_cells(column, '\n'); }

/// "TP53|7157" names one gene twice, and "DDR1 /// MIR4640" is a probe of two.
FOLDRANK_HOT Names names_in(std::string_view label) {
  Names names;
  std::size_t start = 0;
  for (std::size_t i = 0; i < label.size(); ++i) {
    const bool is_slashes = label[i] == '/' && label.substr(i).starts_with("///");
    if (!is_slashes && label[i] != ';' && label[i] != '|') continue;
    names.push_back(trim(label.substr(start, i - start)));
    i += is_slashes ? 2 : 0;
    start = i + 1;
  }
  names.push_back(trim(label.substr(start)));
  return names;
}

bool is_whole_number(std::string_view name) {
  return !name.empty() && name[0] != '0' && name.find_first_not_of(kDigits) == std::string_view::npos;
}

/// Zero if it is too large to be any gene's.
std::uint64_t number_in(std::string_view digits) {
  std::uint32_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

/// Takes `prefix`, which is in small letters, from the front of `text` if it is there in any letter case.
bool take(std::string_view& text, std::string_view prefix) {
  const auto small = [](char letter) { return letter | ' '; };
  if (!std::ranges::equal(text.substr(0, prefix.size()), prefix, {}, small)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  return digits;
}

struct EnsemblId {
  bool is_mouse;
  std::string_view number;
};

/// After a version, GENCODE may append _PAR_Y, and RSEM the symbol.
std::optional<EnsemblId> ensembl_id(std::string_view name) {
  if (!take(name, "ens")) return std::nullopt;
  const bool is_mouse = take(name, "mus");
  if (!take(name, "g")) return std::nullopt;
  const std::string_view digits = take_digits(name);
  if (name.starts_with('.')) {
    name.remove_prefix(1);
    if (take_digits(name).empty()) return std::nullopt;
  }
  const bool ends_well = name.empty() || (name.size() > 1 && name[0] == '_');
  if (digits.empty() || !ends_well) return std::nullopt;
  return EnsemblId{is_mouse, digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1))};
}

/// One species' genes by their official names.
class Species {
 public:
  Species(const GeneColumns& columns, bool is_mouse)
      : columns_(&columns),
        is_mouse_(is_mouse),
        symbols_(cells_of(is_mouse ? columns.mouse_symbols : columns.human_symbols)),
        by_symbol_(is_mouse ? columns.mouse_symbols : columns.human_symbols),
        by_ensembl_(is_mouse ? columns.mouse_ensembl : columns.human_ensembl),
        by_mouse_entrez_(columns.mouse_entrez) {}

  bool is_mouse() const { return is_mouse_; }
  const std::vector<std::string_view>& symbols() const { return symbols_; }

  GeneRows with_entrez(std::uint64_t id) {
    if (is_mouse_) return by_mouse_entrez_.rows(std::to_string(id));
    if (human_entrez_.empty()) {
      std::uint64_t total = 0;
      for (const std::string_view step : cells_of(columns_->human_entrez_steps))
        human_entrez_.push_back(total += number_in(step));
    }
    const auto found = std::ranges::lower_bound(human_entrez_, id);
    if (found == human_entrez_.end() || *found != id) return {};
    return {static_cast<std::int32_t>(found - human_entrez_.begin())};
  }

  GeneRows named(std::string_view name, bool takes_numbers) {
    if (const auto id = ensembl_id(name))
      return id->is_mouse == is_mouse_ ? by_ensembl_.rows(id->number) : GeneRows();
    if (is_whole_number(name)) return takes_numbers ? with_entrez(number_in(name)) : GeneRows();
    return by_symbol_.rows(name);
  }

  /// Mouse symbols are human ones in other letters, so here the letter case counts.
  FOLDRANK_HOT bool claims(std::string_view name) {
    if (const auto id = ensembl_id(name)) return id->is_mouse == is_mouse_;
    const bool is_number = is_whole_number(name);
    return std::ranges::any_of(named(name, true),
                               [&](auto row) { return is_number || symbols_[row] == name; });
  }

 private:
  const GeneColumns* columns_;
  bool is_mouse_;
  std::vector<std::string_view> symbols_;
  NameIndex by_symbol_;
  NameIndex by_ensembl_;
  NameIndex by_mouse_entrez_;
  std::vector<std::uint64_t> human_entrez_;
};

/// Most small numbers are some gene's Entrez id, so row numbers and other keys match too. Real ids must miss
/// less than half as often as the numbers near them do, and be enough for that to show.
bool are_entrez_ids(Species& species, const std::vector<Names>& labels) {
  constexpr std::uint64_t kOffsets = 9;
  constexpr std::uint64_t kOffsetStep = 7;
  std::vector<std::string_view> numbers;
  for (const Names& names : labels) std::ranges::copy_if(names, std::back_inserter(numbers), is_whole_number);
  const std::size_t stride = (numbers.size() + kMostNumbersTried - 1) / kMostNumbersTried;
  double tried = 0;
  double misses = 0;
  double by_chance = 0;
  for (std::size_t i = 0; i < numbers.size(); i += stride, ++tried) {
    const std::uint64_t id = number_in(numbers[i]);
    for (std::uint64_t offset = 0; offset <= kOffsets; ++offset) {
      if (id == 0 || species.with_entrez(id + kOffsetStep * offset).empty())
        ++(offset == 0 ? misses : by_chance);
    }
  }
  by_chance /= kOffsets;
  return tried > 0 && misses <= std::min(by_chance / 2,
                                         by_chance - 3 * std::sqrt(by_chance * (1 - by_chance / tried)) - 1);
}

/// An id or a probe that covers a protein's gene and something that overlaps it is taken for the protein's.
void keep_principal(std::vector<GeneRows>& found, const GeneColumns& columns, const Species& human) {
  if (std::ranges::none_of(found, [](const GeneRows& rows) { return rows.size() > 1; })) return;
  const auto coding = cells_of(columns.human_coding);
  const auto full_names = cells_of(columns.human_names);
  const auto is_minor = [&](std::int32_t row) {
    const std::string_view symbol = human.symbols()[row];
    const bool is_placeholder = symbol.starts_with("LOC") && symbol.find_first_of(kDigits) == 3;
    return coding.at(row) != "1" || full_names.at(row).ends_with("readthrough") || is_placeholder;
  };
  for (GeneRows& rows : found) {
    if (!std::ranges::all_of(rows, is_minor))
      rows.erase(std::ranges::remove_if(rows, is_minor).begin(), rows.end());
  }
}

FOLDRANK_HOT GeneRows rows_of_any(const Names& names, auto rows_of) {
  if (names.size() == 1) return rows_of(names[0]);
  GeneRows all;
  for (const std::string_view name : names) std::ranges::copy(rows_of(name), std::back_inserter(all));
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

}  // namespace

Identified identify_genes(const GeneColumns& columns, const PackedCells& labels, std::optional<bool> entrez) {
  std::vector<Names> names;
  for (const std::string_view label : unpack_cells(labels)) names.push_back(names_in(label));
  const auto labelled = std::ranges::count_if(names, [](const Names& own) { return !own[0].empty(); });
  const auto votes = [&](Species& species) {
    return std::ranges::count_if(names, [&](const Names& own) { return species.claims(own[0]); });
  };
  Species human(columns, false);
  Species mouse(columns, true);
  const auto for_human = votes(human);
  Species& species = 2 * for_human < labelled && votes(mouse) > for_human ? mouse : human;
  const bool takes_numbers = entrez ? *entrez : are_entrez_ids(species, names);

  std::vector<GeneRows> found;
  found.reserve(names.size());
  for (const Names& own : names)
    found.push_back(
        rows_of_any(own, [&](std::string_view name) { return species.named(name, takes_numbers); }));
  if (!species.is_mouse()) keep_principal(found, columns, human);
  std::vector<bool> is_listed(species.symbols().size());
  for (const GeneRows& rows : found) {
    if (rows.size() == 1) is_listed[rows[0]] = true;
  }

  const Identified none{species.is_mouse(), std::vector<std::int32_t>(names.size(), -1), {}};
  Identified identified = none;
  NameIndex aliases(columns.human_aliases);
  double known = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const bool by_alias = found[i].empty() && !species.is_mouse();
    if (by_alias) found[i] = rows_of_any(names[i], [&](std::string_view name) { return aliases.rows(name); });
    if (found[i].empty()) continue;
    ++known;
    // Beside its gene's own symbol, an alias may well mean something else.
    if (found[i].size() > 1 || (by_alias && is_listed[found[i][0]])) {
      identified.ambiguous.push_back(i);
    } else {
      identified.rows[i] = found[i][0];
    }
  }
  return known >= kLeastKnown * static_cast<double>(labelled) ? identified : none;
}

}  // namespace foldrank
