import type { Finding } from '../base/finding.ts';

type Noticing = { notices: Finding[] } | undefined;

/** Everything that was done to a study or noticed in it, in the order of the flow, from its stages' descriptions. */
export const findingsOf = (stages: { study: Noticing; prepared?: Noticing; analysis?: Noticing }): Finding[] =>
  [stages.study, stages.prepared, stages.analysis].flatMap((stage) => stage?.notices ?? []);
