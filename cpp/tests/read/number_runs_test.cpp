#include "read/number_runs.hpp"

#include <gtest/gtest.h>

#include <string>

namespace foldrank {
namespace {

std::string folded(const std::string& xml) {
  const std::vector<std::size_t> plain_styles{0, 12};
  const auto bytes = fold_number_runs(std::vector<unsigned char>(xml.begin(), xml.end()), plain_styles);
  return {bytes.begin(), bytes.end()};
}

std::string cell(const std::string& address, const std::string& value, const std::string& attributes = "") {
  return "<c r=\"" + address + '"' + attributes + "><v>" + value + "</v></c>";
}

TEST(NumberRuns, BecomeOneCellOfTextBeforeTheirLast) {
  const std::string run =
      cell("Y7", "7.2000000000000002") + cell("Z7", "-1E-3", R"( s="12" t="n")") + cell("AA7", "3");
  EXPECT_EQ(folded("<row>" + run + "</row>"),
            "<row>" + cell("Y7", "\uffff7.2\t-0.001", R"( t="str")") + cell("AA7", "3") + "</row>");
}

TEST(NumberRuns, StopAtAnythingElse) {
  for (const std::string& other : {cell("C1", "2"), cell("B2", "2"), cell("B1", "2", R"( s="1")"),
                                   cell("B1", "2", R"( t="s")"), cell("B1", "1e-5"), cell("B1", "2x"),
                                   cell("B1", ""), std::string(R"(<c r="B1"><f>1</f><v>1</v></c>)")})
    EXPECT_EQ(folded(cell("A1", "1") + other), cell("A1", "1") + other);
}

TEST(NumberRuns, LeaveACellThatIsCutAsItIs) {
  const std::string xml = cell("A1", "1.25", R"( s="12" t="n")") + cell("B1", "2.5", R"( s="0")");
  for (std::size_t cut = 1; cut < xml.size(); ++cut)
    EXPECT_EQ(folded(xml.substr(0, cut)) + folded(xml.substr(cut)), xml);
}

}  // namespace
}  // namespace foldrank
