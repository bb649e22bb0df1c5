#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace foldrank {

/// A categorical column of the sample sheet.
struct Factor {
  std::string name;
  std::vector<std::string> levels;
  /// For each column of the matrix, an index into `levels`, or −1 for none.
  std::vector<std::int32_t> codes;
};

struct Covariate {
  std::string name;
  std::vector<double> values;  ///< One for each column of the matrix.
};

/// How long each sample's patient was followed, and whether that ended in the event.
struct FollowUp {
  std::vector<double> time;  ///< Missing for a sample that takes no part.
  std::vector<std::uint8_t> event;
};

/// What explains the values. It knows no comparison: that is a Question. Columns with no group take no part.
struct Design {
  /// The groups that questions are about: one column's levels, or the cells of two crossed.
  Factor group;
  std::optional<Factor> pair = std::nullopt;  ///< Each has a level of its own, so only its differences count.
  std::vector<Factor> batches = {};
  std::vector<Covariate> covariates = {};
  std::optional<Covariate> trend = std::nullopt;  ///< A measurement whose slope questions are about.
  /// A random effect: samples of one subject are correlated. A sample with none is a subject of its own.
  std::optional<Factor> subject = std::nullopt;
  std::optional<double> correlation = std::nullopt;  ///< Within a subject. A fit estimates it if it is unset.
  /// Whether each feature's variance comes from the subjects' means alone. Only for questions between
  /// subjects.
  std::optional<bool> between_subjects = std::nullopt;
  std::optional<std::vector<double>> weights = std::nullopt;  ///< Positive, one for each column.
  /// Time to event, in place of groups. The trend is then the events beyond those expected.
  std::optional<FollowUp> follow_up = std::nullopt;
  std::optional<Factor> strata = std::nullopt;  ///< Of the follow-up: each has its own baseline hazard.
};

/// The columns of the matrix that have this level.
std::vector<std::size_t> columns_of(const Factor& factor, std::size_t level);
/// The columns that have any level.
std::vector<std::size_t> columns_with_level(const Factor& factor);
std::vector<std::vector<std::size_t>> columns_by_level(const Factor& factor);

/// Whether the groups' means are the whole fit: there is no other term, and no weight varies within a group.
bool is_unadjusted(const Design& design);

/// The design in which samples with no value for a batch, a covariate or the trend have no group.
Design without_unadjustable_samples(Design design);

}  // namespace foldrank
