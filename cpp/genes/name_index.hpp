#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace foldrank {

/// Text with a line for each gene. Several values in one line have bars between them.
using GeneColumn = std::vector<unsigned char>;
using GeneRows = boost::container::small_vector<std::int32_t, 2>;

/// Finds the rows in which a column has a value, in any letter case. It is built when first asked.
class NameIndex {
 public:
  /// It refers to the column, which must outlive it.
  explicit NameIndex(const GeneColumn& column) : column_(&column) {}

  GeneRows rows(std::string_view name);

 private:
  struct Entry {
    std::int32_t row;
    std::int32_t next;  ///< The entry of the same value in an earlier row, or -1.
  };

  void build();
  void add(std::string_view value, std::int32_t row);

  const GeneColumn* column_;
  std::string capitals_;
  std::string wanted_;
  boost::unordered_flat_map<std::string_view, std::int32_t> last_entries_;
  std::vector<Entry> entries_;
};

}  // namespace foldrank
