#include "bindings/expose.hpp"
#include "replication/agreement.hpp"
#include "replication/conjunction.hpp"
#include "replication/contest.hpp"
#include "replication/pooling.hpp"
#include "replication/specimens.hpp"

namespace foldrank::bindings {
namespace {

ReplicationJudge replication_judge(const Estimates& own, std::span<const Estimates> others,
                                   std::size_t longest) {
  return {own, others, longest};
}

}  // namespace

EMSCRIPTEN_BINDINGS(replication) {
  expose<&standardised>("standardisedEstimates");
  expose<&intervals_of>("estimateIntervals");
  expose<&pool_studies>("poolStudies");
  expose<&replicated_in_two>("replicatedInTwo");

  expose<&confirmation_of>("confirmationOf");
  expose<&overlap_curve>("overlapCurve");
  expose<&opposition_of>("oppositionOf");
  expose<&effect_line>("effectLine");

  expose_handle<ReplicationJudge>();
  expose<&replication_judge>("replicationJudge");
  expose<&ReplicationJudge::length>("judgedLength");
  expose<&ReplicationJudge::judge>("judgeList");

  expose<&shared_samples>("sharedSamples");
  expose<&concordance_of>("concordanceOf");
}

}  // namespace foldrank::bindings
