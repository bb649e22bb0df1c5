#include "model/sorted_terms.hpp"

#include <algorithm>

#include "numeric/dot.hpp"

namespace foldrank {

double indicator_height(std::span<const double> values) {
  const double height = std::ranges::max(values);
  return std::ranges::all_of(values, [&](double value) { return value == 0 || value == height; }) ? height
                                                                                                  : 0;
}

SortedTerms::SortedTerms(const Terms& terms) : samples(terms.columns.size()) {
  const std::size_t stride = samples + terms.units.size();
  for (const bool wants_indicator : {true, false}) {
    for (std::size_t start = 0; start < terms.directions.size(); start += stride) {
      const auto direction = std::span(terms.directions).subspan(start, stride);
      const auto values = direction.first(samples);
      const double height = indicator_height(values);
      if ((height != 0) != wants_indicator) continue;
      std::vector<double>& tag =
          tags.emplace_back(direction.begin() + static_cast<std::ptrdiff_t>(samples), direction.end());
      if (!wants_indicator) {
        others.emplace_back(values.begin(), values.end());
        sizes.push_back(dot(values, values));
        continue;
      }
      SampleList& list = indicators.emplace_back();
      for (std::size_t i = 0; i < samples; ++i) {
        if (values[i] != 0) list.push_back(i);
      }
      for (double& part : tag) part /= height;
      sizes.push_back(static_cast<double>(list.size()));
    }
  }
}

void SortedTerms::add_to(std::span<double> direction, std::size_t term, double multiple) const {
  add_multiple(direction.subspan(samples), multiple, tags[term]);
  if (term < indicators.size()) {
    for (const std::size_t i : indicators[term]) direction[i] += multiple;
  } else {
    add_multiple(direction.first(samples), multiple, others[term - indicators.size()]);
  }
}

}  // namespace foldrank
