#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/design.hpp"

namespace foldrank {

/// A weight for each level of the design's groups, which add up to 0, and then one for its trend if it has
/// one.
using Contrast = std::vector<double>;

/// What is asked of a fit: the size of one contrast, or whether any of several differs from 0.
struct Question {
  std::vector<Contrast> contrasts;
};

inline bool is_joint(const Question& question) { return question.contrasts.size() > 1; }

/// How many weights a contrast has.
inline std::size_t coefficient_count(const Design& design) {
  return design.group.levels.size() + (design.trend ? 1 : 0);
}

/// Two levels of the design's groups, compared as B − A.
struct TwoGroups {
  std::size_t a;
  std::size_t b;
};

Contrast difference(const Design& design, TwoGroups groups);
/// The groups, if the question is nothing but the difference of two.
std::optional<TwoGroups> two_groups(const Design& design, const Question& question);

/// The levels that the question gives any weight. A slope rests on all of them.
std::vector<std::size_t> levels_asked(const Design& design, const Question& question);

/// The columns whose group has a negative weight in some contrast, and those whose group has a positive one.
struct Sides {
  std::vector<std::size_t> a;
  std::vector<std::size_t> b;
};

Sides sides_of(const Design& design, const Question& question);

}  // namespace foldrank
