#include "read/table_reader.hpp"

#include <gtest/gtest.h>

#include <string>

#include "base/missing.hpp"
#include "base/problem.hpp"

namespace foldrank {
namespace {

using namespace std::string_literals;

struct Table {
  TableSummary summary;
  Matrix values;
};

std::span<const unsigned char> bytes_of(std::string_view text) {
  return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

Table read(std::string_view text, std::size_t chunk) {
  TableOptions options;
  options.delimiter = ',';
  options.first_line = 2;
  options.width = 3;
  options.value_columns = {1, 2};
  options.text_columns = {0};
  TableReader reader(options);
  for (std::size_t at = 0; at < text.size(); at += chunk) reader.feed(bytes_of(text.substr(at, chunk)));
  return {reader.finish(), reader.take_values()};
}

TEST(TableReader, GivesTheSameTableWhereverTheChunksEnd) {
  const std::string text =
      "\xEF\xBB\xBFid,a,b\r\n\"g\"\"1\r\nx\",1.5,-2\r\n\r\n# note\rg2, NA ,\"1,046\",,\ng3,3e1,4";
  for (std::size_t chunk = 1; chunk <= text.size(); ++chunk) {
    const auto [summary, values] = read(text, chunk);
    ASSERT_EQ(std::string(summary.texts[0].begin(), summary.texts[0].end()), "g\"1\r\nx\0g2\0g3\0"s);
    ASSERT_EQ(values.column(1), (std::vector<double>{-2, 1046, 4}));
    ASSERT_TRUE(is_missing(values.row(1)[0]));
    ASSERT_EQ(summary.marks.agreeing->line, 2U);
  }
}

TEST(TableReader, NamesAShortRowThatStartsWithAValue) {
  TableOptions options;
  options.delimiter = ',';
  options.first_line = 1;
  options.width = 3;
  options.value_columns = {0, 1, 2};
  const std::string text = "46,7\n" + std::string(64, '\n');
  try {
    TableReader(options).feed(std::vector<unsigned char>(text.begin(), text.end()));
    FAIL() << "The short row was accepted";
  } catch (const ProblemError& error) {
    EXPECT_EQ(error.problem().cause, "The row \"46\" has 2 cells, but the table has 3 columns.");
  }
}

TEST(TableReader, CountsLinesThroughQuotesAndChunks) {
  const std::string text = "id,a,b\r\n\"g\r\n1\",1,2\r\n\r\ng2,1,x\r\n";
  for (std::size_t chunk = 1; chunk <= text.size(); ++chunk) {
    try {
      read(text, chunk);
      FAIL();
    } catch (const ProblemError& error) {
      ASSERT_EQ(error.problem().line, 5U);
      ASSERT_EQ(error.problem().column, 3U);
    }
  }
}

TEST(TableReader, KeepsTheEvidenceForEachDecimalMark) {
  const MarkEvidence marks = read("\ng1,\"1,046\",5\ng2,\"7,2\",5\n", 64).summary.marks;
  EXPECT_EQ(marks.ambiguous->text, "1,046");
  EXPECT_EQ(marks.opposing->text, "7,2");
  EXPECT_FALSE(marks.agreeing);
}

TEST(TableReader, TakesEvidenceFromOddNumbersOnTheQuickPathToo) {
  const std::string padding(40, '\n');
  for (const char* odd : {"-2.", "007.123"}) {
    EXPECT_EQ(read("\ng1,1.046,5\ng2,"s + odd + ",5" + padding, 128).summary.marks.agreeing.value().text,
              odd);
  }
}

TEST(SplitRecords, LeavesOutALastRecordThatMayBeCut) {
  const SplitRecords split = split_records(bytes_of("  1  \"b c\"\tx \n\n\"d\ne"), {' ', 1, 10, false});
  EXPECT_EQ(std::string(split.cells.begin(), split.cells.end()), "1\0b c\0x\0"s);
  EXPECT_EQ(split.widths, std::vector<std::size_t>{3});
}

}  // namespace
}  // namespace foldrank
