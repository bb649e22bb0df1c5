// The workbench's sets live in the worker. The page keeps what it shows of them, and the user's choices.

import { computed, effect, signal } from '@preact/signals';
import { subtask, type Task } from '../../../engine/base/task.ts';
import type { SetLabels } from '../../../engine/evaluate/labels.ts';
import { DEFAULT_OPTIONS, type TableOptions } from '../../../engine/evaluate/options.ts';
import type { SetInput } from '../../../engine/evaluate/workbench.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { NAMED } from '../../../engine/methods/table.ts';
import { runAction } from '../../state/action.ts';
import { connect, death } from '../../worker/client.ts';
import { USUAL_METHODS } from './fields.tsx';
import type * as service from './service.ts';

export const worker = connect<typeof service>('workbench');

type Overview = ReturnType<typeof service.overview>;
export type SetSummary = Overview['sets'][number];

const EMPTY: Overview = { methods: [], sets: [], failed: [] };

export const overview = signal(EMPTY);
/** The sets that went with a worker that died. They are not ranked again unasked, as one may be the cause. */
export const lost = signal<SetInput[]>([]);

export const inputOf = ({ name, files, labels, settings }: SetSummary): SetInput => ({ name, files, labels, settings });

effect(() => {
  if (!death.value) return;
  lost.value = [...lost.peek(), ...overview.peek().sets.map(inputOf)];
  overview.value = EMPTY;
});

const wanted = signal<TableOptions>({ ...DEFAULT_OPTIONS, methods: USUAL_METHODS, focus: NAMED.dfc });

/** The methods that have results on some set. */
export const methods = computed(() =>
  overview.value.methods.filter(({ id }) => overview.value.sets.some((set) => set.methods.includes(id))),
);

/** The labels by which the sets can be narrowed down. */
export const labelsInUse = computed(() => {
  const kinds = ['collection', 'preprocessing', 'study'] as const;
  return [...new Set(kinds.flatMap((kind) => overview.value.sets.flatMap(({ labels }) => labels[kind] || [])))];
});

/** The user's choices, less whatever the present sets cannot honour. */
export const options = computed((): TableOptions => {
  const { focus, only } = wanted.value;
  const chosen = methods.value.map(({ id }) => id).filter((id) => wanted.value.methods.includes(id));
  return {
    ...wanted.value,
    methods: chosen,
    focus: chosen.find((id) => id === focus) ?? chosen[0],
    only: only.filter((label) => labelsInUse.value.includes(label)),
  };
});

/** What the results must say of their data, if any of the sets in them is simulated. */
export const mark = computed(() => {
  const bears = (set: SetSummary) => (label: string) => [set.name, ...Object.values(set.labels)].includes(label);
  return markOf(overview.value.sets.filter((set) => options.value.only.every(bears(set))));
});

export function markOf(sets: readonly SetSummary[]): string | undefined {
  if (!sets.some(({ isSimulated }) => isSimulated)) return undefined;
  return sets.every(({ isSimulated }) => isSimulated) ? 'simulated' : 'partly simulated';
}

export function choose(change: Partial<TableOptions>): void {
  wanted.value = { ...wanted.value, ...change };
}

async function refresh(): Promise<void> {
  overview.value = await worker.overview({});
}

let queue: Promise<unknown> = Promise.resolve();

/** The sets appear one by one, and a cancel keeps those that are done. Calls run in turn. */
export function addSets(find: (task: Task) => SetInput[] | Promise<SetInput[]>): Promise<unknown> {
  const earlier = queue;
  queue = runAction('Opening the data sets', async (task) => {
    await earlier;
    const sets = await find(task);
    for (const [done, set] of sets.entries()) {
      await worker.add(subtask(task, done / sets.length, (done + 1) / sets.length), set).finally(refresh);
      lost.value = lost.value.filter((other) => other !== set);
    }
  });
  return queue;
}

export const addFolders = (files: InputFile[]): Promise<unknown> => addSets((task) => worker.split(task, files));

/** The names of the sets whose labels the user has typed. They exist nowhere but here. */
const relabelled = new Set<string>();

export const hasOwnLabels = (): boolean =>
  [...overview.value.sets, ...lost.value].some(({ name }) => relabelled.has(name));

export function relabel(name: string, labels: Partial<SetLabels>): void {
  relabelled.add(name);
  void runAction('Labelling', (task) => worker.relabel(task, name, labels).then(refresh));
}

export function remove(names: string[]): void {
  for (const name of names) relabelled.delete(name);
  void runAction('Removing', (task) => worker.remove(task, names).then(refresh));
}
