#include <gtest/gtest.h>

#include "read/cdf.hpp"
#include "read/cel.hpp"

namespace foldrank {
namespace {

constexpr std::string_view kCel =
    "[CEL]\nVersion=3\n[HEADER]\nCols=2\nRows=1\nDatHeader=scan \x14 Tiny.1sq \x14 6\n"
    "[INTENSITY]\nNumberCells=2\nCellHeader=X\tY\tMEAN\tSTDV\n  1\t  0\t20.5\t1\n  0\t  0\t10.25\t1\n";

constexpr std::string_view kCdf =
    "[CDF]\n[Chip]\nName=Tiny\nRows=2\nCols=12\nNumberOfUnits=2\n"
    "[QC1]\nCellHeader=X\tY\nCell1=0\t0\n"
    "[Unit1]\nUnitType=2\nNumberBlocks=1\n[Unit1_Block1]\nName=snp\n"
    "[Unit2]\nName=NONE\nUnitType=3\nNumberBlocks=1\n[Unit2_Block1]\nName=gene\nNumCells=4\n"
    "CellHeader=ATOM\tPROBE\tPBASE\tTBASE\tY\tX\n"
    "Cell1=1\t\tC\tG\t0\t3\nCell2=0\t\tA\tA\t1\t11\nCell3=1\t\tG\tG\t1\t3\nCell4=0\t\tt\ta\t0\t11\n";

TEST(Cel, PlacesCellsByTheirCoordinates) {
  EXPECT_EQ(parse_cel_header(kCel).chip_type, "Tiny");
  EXPECT_TRUE(std::ranges::equal(parse_cel(kCel).intensities(), std::vector{10.25, 20.5}));
}

TEST(Cel, PlacesAnUnreadableNumber) {
  std::string text(kCel);
  text.replace(text.find("20.5"), 4, "20,5");
  try {
    parse_cel(text);
    FAIL();
  } catch (const ProblemError& error) {
    EXPECT_EQ(error.problem().line, 10);
  }
}

TEST(Cdf, PairsByAtomAndKeepsOnlyExpressionUnits) {
  const ChipLayout layout = parse_cdf(kCdf);
  ASSERT_EQ(layout.probe_sets().size(), 1);
  const ProbeSet& set = layout.probe_sets().front();
  EXPECT_EQ(set.name, "gene");
  EXPECT_EQ(set.perfect, (std::vector<std::uint32_t>{11, 3}));
  EXPECT_EQ(set.mismatch, (std::vector<std::uint32_t>{23, 15}));
}

TEST(AffyParsers, RefuseEveryCutThatLosesData) {
  for (std::size_t length = 0; length < kCel.rfind('\t'); ++length) {
    EXPECT_THROW(parse_cel(kCel.substr(0, length)), ProblemError) << length;
  }
  for (std::size_t length = 0; length < kCdf.size(); ++length) {
    EXPECT_THROW(parse_cdf(kCdf.substr(0, length)), ProblemError) << length;
  }
}

}  // namespace
}  // namespace foldrank
