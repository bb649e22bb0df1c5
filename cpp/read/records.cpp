#include "read/records.hpp"

#include <algorithm>

#include "base/problem.hpp"
#include "read/number.hpp"

namespace foldrank {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_break(char byte) { return byte == '\n' || byte == '\r'; }
bool is_blank(char byte) { return byte == ' ' || byte == '\t'; }

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_plain = [](char byte) { return byte > ' ' && byte <= '~'; };
  while (!text.empty() && !(is_plain(text.front()) && is_plain(text.back()))) {
    const std::size_t before = text.size();
    for (const std::string_view blank : {" ", "\t", "\x1a", "\u00a0", "\u200b", "\ufeff"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

bool CellCursor::ends_cell(char byte) const {
  return byte == delimiter_ || is_break(byte) || (delimiter_ == ' ' && byte == '\t');
}

const char* CellCursor::after_blanks(const char* text) const {
  while (is_blank(*text) && (*text != delimiter_ || delimiter_ == ' ')) ++text;
  return text;
}

void CellCursor::leave_cell(const char* stop) {
  if (delimiter_ == ' ' && !is_break(*stop)) {
    stop = after_blanks(stop);
    if (!is_break(*stop)) --stop;
  }
  record_ended_ = is_break(*stop);
  position_ = stop + 1;
  if (!record_ended_) return;
  if (*stop == '\r' && position_ != end_ && *position_ == '\n') ++position_;
  ++line_;
}

/// False if the opening quote proves to be part of the text, as in `"long" form`.
bool CellCursor::read_quoted() {
  unquoted_.clear();
  std::size_t breaks = 0;
  for (const char* next = position_ + 1; next != end_; ++next) {
    const bool is_quote = *next == '"';
    if (is_quote) ++next;
    if (is_quote && *next != '"') {
      if (!ends_cell(*next)) next = after_blanks(next);
      if (!ends_cell(*next)) return false;
      line_ += breaks;
      leave_cell(next);
      return true;
    }
    if (*next == '\r' || (*next == '\n' && next[-1] != '\r')) ++breaks;
    unquoted_ += *next;
  }
  starved_ = record_ended_ = true;
  unquoted_.clear();
  return true;
}

std::string_view CellCursor::next_cell() {
  position_ = after_blanks(position_);
  if (*position_ == '"' && read_quoted()) return trim(unquoted_);
  const char* start = position_;
  const char* stop = start;
  while (!ends_cell(*stop)) ++stop;
  leave_cell(stop);
  const std::string_view cell = trim({start, stop});
  // Spreadsheets are given ="007" to keep them from reading an id as a number.
  const bool shielded = cell.size() > 2 && cell.starts_with("=\"") && cell.ends_with('"');
  return shielded ? cell.substr(2, cell.size() - 3) : cell;
}

void CellCursor::skip_line() { leave_cell(std::find_if(position_, end_, is_break)); }

void LineBuffer::append(std::span<const unsigned char> bytes) {
  if (pending_.size() > kMaxRecordBytes) {
    throw ProblemError({.cause = "The row is longer than " + std::to_string(kMaxRecordBytes >> 20U) +
                                 " MB, or a quote in it is never closed.",
                        .line = line_});
  }
  pending_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (line_ == 1 && pending_.starts_with(kByteOrderMark)) pending_.erase(0, kByteOrderMark.size());
}

void LineBuffer::close() {
  closed_ = true;
  if (!pending_.ends_with('\n')) pending_ += '\n';
}

std::string_view LineBuffer::whole_lines() const {
  std::string_view text = pending_;
  // The line feed of a CRLF may be in the next chunk.
  if (text.ends_with('\r')) text.remove_suffix(1);
  while (!text.empty() && !is_break(text.back())) text.remove_suffix(1);
  return text;
}

void LineBuffer::discard_before(const char* consumed, bool starved) {
  if (starved && closed_) {
    throw ProblemError({.cause = "A quote opens in this row and is never closed.",
                        .remedy = "Close or remove the quote, and check that the file is complete.",
                        .line = line_});
  }
  pending_.erase(0, consumed - pending_.data());
}

void pack_cell(PackedCells& cells, std::string_view text) {
  const auto first = cells.insert(cells.end(), text.begin(), text.end());
  std::replace(first, cells.end(), '\0', ' ');
  cells.push_back(0);
}

std::vector<std::string_view> unpack_cells(std::span<const unsigned char> packed, char ending) {
  std::vector<std::string_view> cells;
  std::string_view rest(reinterpret_cast<const char*>(packed.data()), packed.size());
  while (!rest.empty()) {
    cells.push_back(rest.substr(0, rest.find(ending)));
    rest.remove_prefix(std::min(cells.back().size() + 1, rest.size()));
  }
  return cells;
}

SplitRecords split_records(std::span<const unsigned char> text, const SplitOptions& options) {
  SplitRecords split;
  LineBuffer buffer(options.delimiter);
  buffer.append(text);
  if (options.complete) buffer.close();
  buffer.read([&](CellCursor& cursor) {
    const std::size_t line = cursor.line();
    if (line < options.first_line) {
      cursor.skip_line();
      return true;
    }
    const std::size_t bytes_before = split.cells.size();
    const std::size_t cells_before = split.kinds.size();
    do {
      const std::string_view cell = cursor.next_cell();
      pack_cell(split.cells, cell);
      split.kinds.push_back(static_cast<unsigned char>(kind_of_cell(cell)));
    } while (!cursor.record_ended());
    const std::size_t width = split.kinds.size() - cells_before;
    if (cursor.starved() || split.cells.size() - bytes_before == width) {
      split.cells.resize(bytes_before);
      split.kinds.resize(cells_before);
    } else {
      split.widths.push_back(width);
      split.lines.push_back(line);
    }
    return split.lines.size() < options.most_records;
  });
  return split;
}

}  // namespace foldrank
