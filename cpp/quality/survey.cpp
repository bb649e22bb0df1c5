#include "quality/survey.hpp"

#include <utility>

#include "quality/subsets.hpp"

namespace foldrank {

Steps<SampleSurvey> survey_samples(const Matrix& values, std::size_t most) {
  Matrix some = values.clone();
  if (most < values.rows()) some.keep_rows(evenly_spaced(values.rows(), most));
  Panels samples = Panels::of_columns(some);
  SampleSurvey survey;
  survey.features = some.rows();
  survey.boxes = co_await part(sample_boxes(some, samples), 0, 0.3);
  survey.correlations = co_await part(correlate_samples(std::move(samples)), 0.3, 1);
  co_return survey;
}

}  // namespace foldrank
