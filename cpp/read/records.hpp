#pragma once

// Cuts delimited text into records and cells. Every table goes through here, whatever its role.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foldrank {

inline constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20U;

/// Drops blanks, and the invisible characters that come with text copied from a web page.
std::string_view trim(std::string_view text);

/// Walks the cells of text that ends with a line break, so that no scan needs another bound.
/// A space as the delimiter means any run of blanks.
class CellCursor {
 public:
  CellCursor(std::string_view lines, char delimiter, std::size_t line)
      : start_(lines.data()),
        position_(start_),
        end_(lines.data() + lines.size()),
        delimiter_(delimiter),
        line_(line) {}

  const char* start() const { return start_; }
  const char* position() const { return position_; }
  const char* end() const { return end_; }
  std::size_t line() const { return line_; }
  bool at_end() const { return position_ == end_; }
  /// Whether a quote was still open where the text ended. The record is then incomplete.
  bool starved() const { return starved_; }
  /// Whether the cell last read was the last of its record.
  bool record_ended() const { return record_ended_; }

  /// The next cell, unquoted and trimmed. The view lasts until the next call.
  std::string_view next_cell();
  /// Passes one line, whatever quotes it holds.
  void skip_line();
  /// For a caller that has read cells itself, up to just after a delimiter.
  void move_to(const char* position) { position_ = position; }

 private:
  bool ends_cell(char byte) const;
  const char* after_blanks(const char* text) const;
  bool read_quoted();
  void leave_cell(const char* stop);

  const char* start_;
  const char* position_;
  const char* end_;
  char delimiter_;
  std::size_t line_;
  bool starved_ = false;
  bool record_ended_ = false;
  std::string unquoted_;
};

/// Gathers chunks of bytes into whole lines, and keeps only what has not been read yet.
class LineBuffer {
 public:
  explicit LineBuffer(char delimiter) : delimiter_(delimiter) {}

  void append(std::span<const unsigned char> bytes);
  /// Ends the last line, if the text did not.
  void close();
  /// The line that reading has reached.
  std::size_t line() const { return line_; }

  /// Calls `read_record(cursor)` for each record while it returns true. A record that starves the
  /// cursor is offered again when more text has come.
  template <class ReadRecord>
  void read(ReadRecord read_record) {
    CellCursor cursor(whole_lines(), delimiter_, line_);
    const char* consumed = cursor.position();
    for (bool wanted = true; wanted && !cursor.at_end();) {
      wanted = read_record(cursor);
      if (cursor.starved()) break;
      consumed = cursor.position();
      line_ = cursor.line();
    }
    discard_before(consumed, cursor.starved());
  }

 private:
  std::string_view whole_lines() const;
  void discard_before(const char* consumed, bool starved);

  char delimiter_;
  std::string pending_;
  std::size_t line_ = 1;
  bool closed_ = false;
};

/// Cells as UTF-8, each followed by a zero byte: thousands of strings cross to JavaScript as one.
using PackedCells = std::vector<unsigned char>;
void pack_cell(PackedCells& cells, std::string_view text);
/// Views of cells that are each followed by `ending`.
std::vector<std::string_view> unpack_cells(std::span<const unsigned char> packed, char ending = 0);

struct SplitOptions {
  char delimiter = '\t';
  std::size_t first_line = 1;
  std::size_t most_records = 0;
  /// False for the start of a longer text, whose last record may be cut and is left out.
  bool complete = true;
};

struct SplitRecords {
  PackedCells cells;
  std::vector<unsigned char> kinds;  ///< A CellKind for each cell.
  std::vector<std::size_t> widths;
  std::vector<std::size_t> lines;
};

/// The records that hold any text.
SplitRecords split_records(std::span<const unsigned char> text, const SplitOptions& options);

}  // namespace foldrank
