#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "numeric/pack.hpp"

namespace foldrank {

/// Medians of many short lists, which is where summarising probe sets spends its time. A sorting network has
/// no branches to mispredict and sorts two lists at once, so it is several times quicker than selection.
class NetworkMedians {
 public:
  /// Value i of list k is values[k × list_step + i × value_step]. There is a list for each of `medians`.
  void find(std::span<const double> values, std::size_t list_step, std::size_t value_step,
            std::span<double> medians);
  double find(std::span<const double> values);
  /// Of the values present in each lane, or 0 if there are none. It overwrites them.
  Pack find_of_present(std::vector<Pack>& values);

 private:
  using Network = std::vector<std::pair<std::uint16_t, std::uint16_t>>;

  const Network& network_for(std::size_t length);
  Lanes median_of_lanes();

  std::vector<Network> networks_;  ///< By length of list, each made when first needed.
  std::vector<Lanes> lanes_;
};

}  // namespace foldrank
