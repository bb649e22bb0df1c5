#pragma once

// CEL files, which hold the intensity of each cell of one Affymetrix array: text (version 3), binary
// (version 4) and Calvin. Memory is taken only for cells that the file is long enough to hold.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "read/chip_size.hpp"

namespace foldrank {

struct CelHeader {
  std::string chip_type;  ///< Empty when the file names none.
  ChipSize size;
};

class Cel {
 public:
  /// Throws ProblemError unless there is one finite, non-negative intensity for each cell.
  Cel(ChipSize size, std::vector<double> intensities);

  ChipSize size() const { return size_; }
  std::span<const double> intensities() const { return intensities_; }

 private:
  ChipSize size_;
  std::vector<double> intensities_;
};

/// Needs only the start of the file. Both throw ProblemError.
CelHeader parse_cel_header(std::string_view head);
Cel parse_cel(std::string_view bytes);

}  // namespace foldrank
