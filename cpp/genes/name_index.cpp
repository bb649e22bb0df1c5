#include "genes/name_index.hpp"

#include <algorithm>

#include "base/hot.hpp"

namespace foldrank {
namespace {

void capitalise(std::string& text) {
  for (char& letter : text)
    letter = static_cast<char>(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

}  // namespace

FOLDRANK_HOT void NameIndex::add(std::string_view value, std::int32_t row) {
  std::int32_t& last = last_entries_.try_emplace(value, -1).first->second;
  if (last >= 0 && entries_[last].row == row) return;
  entries_.push_back({row, last});
  last = static_cast<std::int32_t>(entries_.size() - 1);
}

void NameIndex::build() {
  capitals_.assign(column_->begin(), column_->end());
  capitalise(capitals_);
  capitals_ += '\n';
  const auto ends_value = [](char letter) { return letter == '\n' || letter == '|'; };
  last_entries_.reserve(std::ranges::count_if(capitals_, ends_value));
  std::int32_t row = 0;
  const char* start = capitals_.data();
  for (const char& letter : capitals_) {
    if (!ends_value(letter)) continue;
    if (&letter != start) add({start, &letter}, row);
    row += static_cast<int>(letter == '\n');
    start = &letter + 1;
  }
}

GeneRows NameIndex::rows(std::string_view name) {
  if (capitals_.empty()) build();
  capitalise(wanted_.assign(name));
  const auto found = last_entries_.find(std::string_view(wanted_));
  GeneRows rows;
  for (auto entry = found == last_entries_.end() ? -1 : found->second; entry >= 0;
       entry = entries_[entry].next)
    rows.push_back(entries_[entry].row);
  return rows;
}

}  // namespace foldrank
