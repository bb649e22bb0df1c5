// A lane of a PlexSet run holds up to eight samples, told apart by code classes such as "Endogenous5s".
import { withHandles } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import type { SheetColumn } from '../plan/plan.ts';
import type { Job } from '../read/join.ts';
import { LongTable } from '../read/long.ts';
import { type Expression, notesOf } from '../read/table.ts';

const NOTE =
  'The lanes are of a PlexSet run. Each set of probes is read as a sample, with the positive and negative controls of its lane.';
const UNSPLIT =
  'The lanes are of a PlexSet run, and hold up to eight samples each. The saved analysis took a lane for one sample, which is kept, as its groups are of lanes. Its results should not be used: give the RCC files without it, and a sheet with a row for each set.';

/** Takes over the lane's values. Any other kind of lane comes back as it is. */
export function splitPlexSet(
  { core, options }: Job,
  lane: Expression,
  codeClasses: string[],
): Expression | Promise<Expression> {
  const setOfRow = codeClasses.map((codeClass) => /^(?:endogenous|housekeeping)([1-8])s$/i.exec(codeClass)?.[1]);
  const sets = [...new Set(setOfRow)].filter((set) => set !== undefined).sort();
  if (sets.length < 2 || lane.samples.length !== 1) return lane;
  if (options.wholeHeadings) return { ...lane, notices: [...lane.notices, { level: 'warning', text: UNSPLIT }] };
  return withHandles((own) => {
    const counts = core.matrixRows(own(lane.values), 0, lane.ids.length);
    const table = new LongTable();
    const classOf = new Map(lane.ids.map((id, row) => [id, lane.probeClasses?.[row] ?? 'endogenous']));
    for (const set of sets) {
      const seen = new Set<string>();
      for (const [row, id] of lane.ids.entries()) {
        if ((setOfRow[row] ?? set) !== set) continue;
        if (seen.has(id))
          throw new ProblemError({ cause: `Set ${set} of the lane has the probe ${quoted(id)} twice.` });
        seen.add(id);
        table.add(id, `${lane.samples[0]} set ${set}`, counts[row] ?? Number.NaN);
      }
    }
    const forEachSet = ({ name, values: [value] }: SheetColumn) => ({ name, values: sets.map(() => value) });
    const ids = table.features.names;
    return {
      ...lane,
      ids,
      symbols: undefined,
      probeClasses: ids.map((id) => classOf.get(id) ?? 'endogenous'),
      samples: table.samples.names,
      sheet: [...lane.sheet.map(forEachSet), { name: 'probe set', values: sets.map((set) => `set ${set}`) }],
      attributes: lane.attributes?.map(forEachSet),
      notices: [...lane.notices, ...notesOf(NOTE)],
      values: table.matrix(core),
    };
  });
}
