#include "model/capacity.hpp"

#include <algorithm>

#include "base/missing.hpp"
#include "model/linear_model.hpp"

namespace foldrank {

std::optional<Capacity> capacity_of(const Design& design, const std::vector<Question>& questions) {
  const Design usable = without_unadjustable_samples(design);
  if (columns_with_level(usable.group).empty()) return std::nullopt;
  const LinearModel linear(terms_of(usable));
  Capacity capacity{.residual_df = linear.residual_df()};
  for (const Question& question : questions) {
    const double before = capacity.unscaled_variance;
    for (const Contrast& contrast : question.contrasts) {
      const double se = linear.unscaled_se(contrast);
      capacity.unscaled_variance += is_missing(se) ? 0 : se * se;
    }
    if (capacity.unscaled_variance == before) return std::nullopt;
  }
  for (std::size_t i = 0; i < linear.columns().size(); ++i)
    capacity.leverage = std::max(capacity.leverage, linear.leverage(i));
  return capacity;
}

}  // namespace foldrank
