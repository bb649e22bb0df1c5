#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/shared_column.hpp"

namespace foldrank {

struct NamedColumn {
  std::string name;
  SharedColumn values;
};

struct NamedValue {
  std::string name;
  double value = 0;
};

/// One method's verdict on every feature.
struct Scores {
  std::vector<double> score;  ///< Positive when B is higher, where the method has a sign.
  std::vector<double> rank =
      {};  ///< 1 is the strongest; ties share a midrank; unscored features tie for last.
  std::optional<std::vector<double>> p = std::nullopt;
  std::optional<std::vector<double>> fdr = std::nullopt;
  /// Why each feature has no score, as an index into `reasons`, whose first entry is empty: it has one.
  std::vector<std::uint8_t> reason = {};
  std::vector<std::string> reasons = {};
  /// The method's other results and terms, by feature. What the model's effect holds need not be repeated.
  std::vector<NamedColumn> details = {};
  std::vector<NamedValue> parameters = {};  ///< What it estimated from all features together.
};

struct DfcOptions {
  double alpha = 0.05;
  double beta = 0.2;
  bool variance_filter = false;
};

struct MethodOptions {
  bool robust = false;                          ///< limma's robust prior for the moderated t and its kin.
  double treat_threshold = 0.2630344058337938;  ///< log2 1.2
  DfcOptions dfc = {};
  bool count_constant =
      false;  ///< Features that do not vary shape the prior and count as tests, as in limma.
};

}  // namespace foldrank
