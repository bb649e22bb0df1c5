#include "model/model.hpp"

#include "bindings/expose.hpp"
#include "counts/count_units.hpp"
#include "methods/all_groups.hpp"
#include "methods/explanations.hpp"
#include "methods/method.hpp"
#include "model/capacity.hpp"
#include "model/equal_depth.hpp"
#include "model/group_weights.hpp"

namespace foldrank::bindings {
namespace {

LinearFit fit_design(const Matrix& matrix, const Design& design,
                     std::optional<std::vector<double>> library_sizes) {
  return {matrix, design, std::move(library_sizes).value_or(std::vector<double>())};
}

Model ask_question(const LinearFit& fit, const Question& question) { return {fit, question}; }

std::vector<double> reported_estimates(const Model& model) { return *model.reported_effect().estimate; }

template <bool kSurvival>
std::vector<MethodInfo> method_infos() {
  std::vector<MethodInfo> infos;
  for (const Method& method : method_table()) {
    if ((method.info.reach == Reach::survival) == kSurvival) infos.push_back(method.info);
  }
  return infos;
}

Scores score(const Model& model, std::string_view id, const MethodOptions& options) {
  return score_method(id, {model, options});
}

std::vector<double> rank(const Model& model, std::string_view id, const MethodOptions& options) {
  return score_method(id, {.model = model, .options = options, .ranking_only = true}).rank;
}

Steps<Scores> steps(const Model& model, std::string id, const MethodOptions& options) {
  return score_in_steps(std::move(id), {model, options});
}

AllGroupsScores all_groups(const Model& model, const MethodOptions& options) {
  return score_all_groups({model, options});
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) {
  expose_handle<LinearFit>();
  expose<&fit_design>("fitDesign");
  expose<&LinearFit::design>("fittedDesign");
  expose<&capacity_of>("designCapacity");
  expose<&common_depth>("commonDepth");
  expose<&LinearFit::correlation_varies>("correlationVaries");
  expose<&group_weights>("groupWeights");
  expose_handle<Model>();
  expose<&ask_question>("askQuestion");
  expose<&Model::refit>("refitModel");
  expose<&Model::effect>("modelEffect");
  expose<&Model::summary>("modelSummary");
  expose<&count_units>("countUnits");
  expose<&reported_estimates>("reportedEstimates");

  expose<&method_infos<false>>("methodTable");
  expose<&method_infos<true>>("survivalMethods");
  expose<&shared_terms>("sharedTerms");
  expose<&method_obstacle>("methodObstacle");
  expose<&score>("scoreMethod");
  expose<&steps>("scoreInSteps");
  expose<&rank>("rankMethod");
  expose<&all_groups>("scoreAllGroups");
}

}  // namespace foldrank::bindings
