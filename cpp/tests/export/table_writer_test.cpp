#include "export/table_writer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

namespace foldrank {
namespace {

using Rows = std::vector<std::size_t>;

std::string text_of(const std::vector<unsigned char>& bytes) { return {bytes.begin(), bytes.end()}; }

TableWriter one_row(const std::vector<double>& values) {
  std::vector<WrittenColumn> columns;
  columns.reserve(values.size());
  for (const double value : values) columns.push_back({{value}, {}, {}});
  return {columns, Rows{0}};
}

TEST(TableWriter, CopiesTextIntoItsCellsInTheOrderAsked) {
  const TableWriter writer({{{0, 2, 0}, {0, 2}, {'a', 'b', 0, 0}}, {{1}, {1}, {'c', 0}}}, Rows{1, 0, 2});
  EXPECT_EQ(text_of(writer.lines(0, 3, ',')), "2,c\nab,1\n,NA\n");
  EXPECT_EQ(text_of(writer.lines(1, 2, ',')), "ab,1\n");
  EXPECT_THROW(writer.lines(2, 4, ','), std::invalid_argument);
}

TEST(TableWriter, RefusesTextsThatDoNotMatchTheirCells) {
  EXPECT_THROW(TableWriter({{{}, {0, 1}, {'a', 0}}}, Rows{0}), std::invalid_argument);
  EXPECT_THROW(TableWriter({{{}, {0}, {'a', 0, 'b', 0}}}, Rows{0}), std::invalid_argument);
}

TEST(TableWriter, WritesAWorksheetsCellsByKind) {
  const TableWriter writer({{{}, {0}, {'a', 0}}, {}, {{-2.5}, {}, {}}, {{HUGE_VAL}, {}, {}}}, Rows(6));
  EXPECT_EQ(text_of(writer.worksheet_rows(5, 6, 3)),
            R"(<row r="7"><c r="A7" s="3" t="inlineStr"><is><t xml:space="preserve">a</t></is></c>)"
            R"(<c r="C7"><v>-2.5</v></c>)"
            R"(<c r="D7" s="3" t="inlineStr"><is><t xml:space="preserve">Inf</t></is></c></row>)");
}

TEST(TableWriter, LettersAWorksheetsColumnsPastZ) {
  std::vector<double> values(703, std::nan(""));
  values[25] = values[26] = values[701] = values[702] = 1;
  EXPECT_EQ(text_of(one_row(values).worksheet_rows(0, 1, 0)),
            R"(<row r="2"><c r="Z2"><v>1</v></c><c r="AA2"><v>1</v></c>)"
            R"(<c r="ZZ2"><v>1</v></c><c r="AAA2"><v>1</v></c></row>)");
}

}  // namespace
}  // namespace foldrank
