import { type Command, InvalidArgumentError } from 'commander';
import type { Core } from '../../engine/base/core.ts';
import { requireNamed } from '../../engine/base/named.ts';
import { readSets } from '../../engine/evaluate/archives.ts';
import { LABEL_KINDS, type SetLabels } from '../../engine/evaluate/labels.ts';
import { asFloors, DEFAULT_OPTIONS, PAIRED_TESTS, type TableOptions } from '../../engine/evaluate/options.ts';
import { plainTable } from '../../engine/evaluate/result-table.ts';
import { methodIds } from '../../engine/evaluate/run.ts';
import { MEASURES } from '../../engine/evaluate/set.ts';
import { TABLE_INFO, TABLE_NAMES, type TableName } from '../../engine/evaluate/table-list.ts';
import { workbenchTable } from '../../engine/evaluate/tables.ts';
import { Workbench } from '../../engine/evaluate/workbench.ts';
import { WAD_AND_ITS_PARTS } from '../../engine/methods/table.ts';
import { sharedCore } from '../../node/core.ts';
import { openFiles } from '../../node/files.ts';
import { asList, asNumber, choice } from '../arguments.ts';
import { addMethodsOption, expandAll, type MethodsOption, noMethodApplies } from '../methods.ts';
import { addOutputOption, emitTable, type OutputOption, terminalTask } from '../output.ts';
import { addPreparationOptions } from '../preparation-options.ts';
import { addReadingOptions } from '../reading-options.ts';
import { addSkipBadOption, reportSets, type SkipBadOption } from '../sets.ts';
import { type StudyOptions, settingsFromOptions } from '../study-options.ts';

interface Labelling {
  set: string;
  labels: Partial<SetLabels>;
}

interface BenchmarkOptions
  extends StudyOptions,
    MethodsOption,
    OutputOption,
    SkipBadOption,
    Omit<TableOptions, 'methods'> {
  table: TableName;
  label?: Labelling[];
}

/** The tables that make sense of a set with no truth list. */
const WITHOUT_TRUTH: TableName[] = ['sets', 'overlap', 'consistency'];

function asLabelling(text: string, earlier: Labelling[] = []): Labelling[] {
  const [, set, labels] = /^(.+)=([^=]*)$/.exec(text) ?? [];
  if (!set || labels === undefined) throw new InvalidArgumentError('It must be SET=STUDY,PREPROCESSING,COLLECTION.');
  const given = labels.split(',').map((label, i) => [LABEL_KINDS[i], label.trim()]);
  return [...earlier, { set, labels: Object.fromEntries(given.filter(([kind, label]) => kind && label)) }];
}

function knownMethods(core: Core, wanted: string[]): string[] {
  const known = methodIds(core).map((name) => ({ name }));
  const ids = expandAll(wanted, methodIds(core)).map((id) => requireNamed(known, id, 'method').name);
  return [...new Set(ids)];
}

async function benchmark(folders: string[], options: BenchmarkOptions): Promise<void> {
  const workbench = new Workbench(await sharedCore());
  const { core } = workbench;
  const wanted = options.table === 'weight' ? WAD_AND_ITS_PARTS : options.methods;
  const focus = options.focus === undefined ? [] : knownMethods(core, [options.focus]);
  const methods = wanted && knownMethods(core, [...wanted, ...focus]);
  const sets = await readSets(await openFiles(folders), terminalTask);
  const settings = settingsFromOptions(options);
  await workbench.add(
    sets.map((set) => ({ ...set, methods, settings })),
    terminalTask,
  );
  reportSets(workbench, { ...options, needsTruth: !WITHOUT_TRUTH.includes(options.table) });
  for (const { set, labels } of options.label ?? [])
    workbench.relabel(requireNamed(workbench.sets, set, 'data set').name, labels);
  const ran = (methods ?? methodIds(core)).filter((method) => workbench.sets.some((set) => set.results.has(method)));
  if (ran.length === 0 && workbench.sets.length > 0) throw noMethodApplies();
  const table = await workbenchTable(
    workbench,
    options.table,
    { ...DEFAULT_OPTIONS, ...options, methods: ran, focus: focus[0] },
    terminalTask,
  );
  await emitTable(plainTable(table), options.output);
}

function tableHelp(): string {
  const lines = TABLE_NAMES.map((name) => {
    const { title, source } = TABLE_INFO[name];
    return `  ${name.padEnd(13)}${title}${source ? ` (${source})` : ''}`;
  });
  return `\nTables:\n${lines.join('\n')}`;
}

export function addBenchmarkCommand(program: Command): void {
  const command = program
    .command('benchmark')
    .description('compare the methods over many data sets with truth lists')
    .argument('<folder...>', 'folders or archives: each is one data set, or holds a sub-folder for each');
  addSkipBadOption(addOutputOption(addMethodsOption(command)))
    .addOption(choice('--table <name>', 'the table to print; see below', TABLE_NAMES).default('results'))
    .optionsGroup('Shaping the table:')
    .option('--label <set=labels>', "a set's STUDY,PREPROCESSING,COLLECTION; repeat for each", asLabelling)
    .option('--only <labels>', 'use only the sets that bear all of these labels', asList)
    .addOption(choice('--measure <name>', 'what is compared', Object.keys(MEASURES)).default(DEFAULT_OPTIONS.measure))
    .addOption(choice('--by <label>', 'means, wins: how the sets are grouped', LABEL_KINDS).default(DEFAULT_OPTIONS.by))
    .addOption(choice('--test <name>', 'tests: which test', Object.keys(PAIRED_TESTS)).default(DEFAULT_OPTIONS.test))
    .option('--focus <id>', 'lead, delong, ratios: the method set against the others (default: the first)')
    .option('--top <count>', 'overlap, consistency: the length of the lists', asNumber, DEFAULT_OPTIONS.top)
    .option('--floors <numbers>', 'floors: the floors to try', asFloors, DEFAULT_OPTIONS.floors)
    .optionsGroup('For every set:')
    .option('--group <column>', 'the sheet\'s column of groups (default: "group")')
    .option('--pair <column>', 'the column that pairs samples')
    .option('--adjust <columns>', 'batches and covariates to allow for', asList);
  addReadingOptions(command);
  addPreparationOptions(command).addHelpText('after', tableHelp).action(benchmark);
}
