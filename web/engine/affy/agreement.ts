// How far each method's top list survives a change of preprocessing (Kadota et al. 2008, Table 6).
import type { Analysis } from '../analysis/analysis.ts';
import { Session } from '../analysis/session.ts';
import { withHandles } from '../base/core.ts';
import type { Table } from '../base/table.ts';
import { labelled, stepOf, subtask, type Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import { arrayFilesOf, openChip } from '../read/affy/chip.ts';
import { namesOf, PREPROCESSINGS, type Preprocessing } from '../read/affy/preprocessings.ts';

const LIST_LENGTHS = [20, 50, 100, 200];

export interface MethodAgreement {
  id: string;
  name: string;
  /** For each list length, how many probe sets are in the top list under every one of the preprocessings. */
  common: number[];
}

export interface Agreement {
  listLengths: number[];
  /** All the preprocessings together first, then each two. */
  combinations: { preprocessings: Preprocessing[]; methods: MethodAgreement[] }[];
}

type RanksByMethod = Map<string, Float64Array>;

const THREE_WAYS: Preprocessing[][] = [
  ['rma', 'mas5', 'dfw'],
  ['rma', 'mas5'],
  ['rma', 'dfw'],
  ['mas5', 'dfw'],
];
const WITHOUT_MAS5: Preprocessing[][] = [['rma', 'dfw']];
const READING_SHARE = 0.8;

async function rankByEveryMethod(analysis: Analysis, task: Task): Promise<RanksByMethod> {
  const ranks: RanksByMethod = new Map();
  for (const id of analysis.applicable) ranks.set(id, await analysis.datasetRanks(id, task));
  return ranks;
}

/** Each other preprocessing gets a session of its own, so the design and the options are exactly the user's. */
function ranksUnder(
  preprocess: Preprocessing,
  current: Analysis,
  files: InputFile[],
  task: Task,
): Promise<RanksByMethod> {
  const { core, settings } = current;
  if (preprocess === settings.reading.preprocess) return rankByEveryMethod(current, task);
  return withHandles(async (own) => {
    const changed = { ...settings, reading: { ...settings.reading, preprocess } };
    const analysis = await own(new Session(core)).analyse(files, changed, subtask(task, 0, READING_SHARE));
    return rankByEveryMethod(analysis, subtask(task, READING_SHARE, 1));
  });
}

/** `files` are those that the analysis was opened from. */
export async function comparePreprocessings(
  analysis: Analysis,
  files: InputFile[],
  task: Task = {},
): Promise<Agreement> {
  const { core, study, dataset, description } = analysis;
  const bound = analysis.bound(task);
  const chip = await withHandles((own) => openChip(core, arrayFilesOf(study), own, subtask(bound, 0, 0)));
  const combinations = chip.hasMismatchProbes ? THREE_WAYS : WITHOUT_MAS5;
  const wanted = [...new Set(combinations.flat())];

  const ranks = new Map<Preprocessing, RanksByMethod>();
  for (const [done, preprocess] of wanted.entries()) {
    const step = labelled(stepOf(bound, done, wanted.length), `Ranking under ${PREPROCESSINGS[preprocess].name}`);
    ranks.set(preprocess, await ranksUnder(preprocess, analysis, files, step));
  }

  const listLengths = LIST_LENGTHS.filter((length, i) => i === 0 || length < dataset.ids.length);
  const agreementOver = (preprocessings: Preprocessing[]): MethodAgreement[] =>
    description.methods.flatMap(({ id, name }) => {
      const lists = preprocessings.flatMap((preprocess) => ranks.get(preprocess)?.get(id) ?? []);
      if (lists.length < preprocessings.length) return [];
      const commonTop = (length: number) => core.commonFeatures(lists.map((rank) => core.topFeatures(rank, length)));
      return { id, name, common: listLengths.map(commonTop) };
    });
  return {
    listLengths,
    combinations: combinations.map((preprocessings) => ({ preprocessings, methods: agreementOver(preprocessings) })),
  };
}

export function agreementTable({ listLengths, combinations }: Agreement): Table {
  const rows = combinations.flatMap(({ preprocessings, methods }) =>
    methods.map((method) => ({ ...method, between: namesOf(preprocessings) })),
  );
  return {
    columns: [
      { name: 'between', values: rows.map(({ between }) => between) },
      { name: 'method', values: rows.map(({ id }) => id) },
      ...listLengths.map((length, i) => ({ name: `top_${length}`, values: rows.map(({ common }) => common[i]) })),
    ],
  };
}
