#include "model/model.hpp"

#include "bindings/expose.hpp"
#include "methods/all_groups.hpp"
#include "methods/explanations.hpp"
#include "methods/method.hpp"

namespace foldrank::bindings {
namespace {

Model fit_model(const Matrix& matrix, const Design& design) { return {matrix, design}; }

Model fit_count_model(const Matrix& log_cpm, const Design& design, std::vector<double> library_sizes) {
  return {log_cpm, design, std::move(library_sizes)};
}

std::vector<double> reported_effect(const Model& model) { return model.reported_fit().effect; }

std::vector<MethodInfo> method_infos() {
  std::vector<MethodInfo> infos;
  for (const Method& method : method_table()) infos.push_back(method.info);
  return infos;
}

Scores score(const Model& model, std::string_view id, const MethodOptions& options) {
  return score_method(id, {model, options});
}

std::vector<double> rank(const Model& model, std::string_view id, const MethodOptions& options) {
  return score_method(id, {.model = model, .options = options, .ranking_only = true}).rank;
}

AllGroupsScores all_groups(const Model& model, const MethodOptions& options) {
  return score_all_groups({model, options});
}

}  // namespace

EMSCRIPTEN_BINDINGS(model) {
  expose_handle<Model>();
  expose<&fit_model>("fitModel");
  expose<&fit_count_model>("fitCountModel");
  expose<&Model::refit>("refitModel");
  expose<&Model::fit>("modelFit");
  expose<&Model::summary>("modelSummary");
  expose<&reported_effect>("modelEffect");
  expose<&method_infos>("methodTable");
  expose<&shared_terms>("sharedTerms");
  expose<&method_obstacle>("methodObstacle");
  expose<&score>("scoreMethod");
  expose<&rank>("rankMethod");
  expose<&all_groups>("scoreAllGroups");
}

}  // namespace foldrank::bindings
