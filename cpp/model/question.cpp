#include "model/question.hpp"

#include <algorithm>

namespace foldrank {

Contrast difference(const Design& design, TwoGroups groups) {
  Contrast contrast(coefficient_count(design));
  contrast.at(groups.a) -= 1;
  contrast.at(groups.b) += 1;
  return contrast;
}

std::optional<TwoGroups> two_groups(const Design& design, const Question& question) {
  if (question.contrasts.size() != 1) return std::nullopt;
  const Contrast& contrast = question.contrasts[0];
  const auto place_of = [&](double weight) -> std::size_t {
    return std::ranges::find(contrast, weight) - contrast.begin();
  };
  const TwoGroups groups{place_of(-1), place_of(1)};
  const bool found = std::max(groups.a, groups.b) < design.group.levels.size();
  return found && contrast == difference(design, groups) ? std::optional(groups) : std::nullopt;
}

std::vector<std::size_t> levels_asked(const Design& design, const Question& question) {
  std::vector<std::size_t> levels;
  for (std::size_t level = 0; level < design.group.levels.size(); ++level) {
    const auto asks = [&](const Contrast& contrast) {
      return contrast[level] != 0 || (design.trend && contrast.back() != 0);
    };
    if (std::ranges::any_of(question.contrasts, asks)) levels.push_back(level);
  }
  return levels;
}

Sides sides_of(const Design& design, const Question& question) {
  Sides sides;
  for (const std::size_t column : columns_with_level(design.group)) {
    const auto has_sign = [&](double sign) {
      return std::ranges::any_of(question.contrasts, [&](const Contrast& contrast) {
        return sign * contrast[design.group.codes[column]] > 0;
      });
    };
    if (has_sign(-1)) sides.a.push_back(column);
    if (has_sign(1)) sides.b.push_back(column);
  }
  return sides;
}

}  // namespace foldrank
