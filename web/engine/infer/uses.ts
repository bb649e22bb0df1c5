// Gives each file its use, in the light of the others and of what the user said.
import { group } from 'd3-array';
import type { Remedy } from '../base/finding.ts';
import { describeProblem, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import { namesMostOf } from '../files/names.ts';
import { columnsOf, usualWidth } from '../formats/table/shape.ts';
import { listsTranscripts } from '../formats/tx2gene.ts';
import { Question } from '../plan/question.ts';
import type { Reading, SettledFile, StudyReading, Use } from '../plan/reading.ts';
import type { Context } from '../read/matrix.ts';
import { type Recognised, samplesOf } from './recognise.ts';
import { areOneMatrix, couldBeJoined, firstIdsOf } from './split-matrix.ts';

export type Assigned = Recognised & {
  use: Use;
  /** Whether the user said so. */
  stated: boolean;
  /** How a saved analysis read it. */
  settled?: SettledFile | undefined;
  /** Why it has this use. */
  reason: string;
};

/** What each step of inference works with. */
export type Inference = Context<Assigned> & { reading: StudyReading };

export const usedAs = ({ parts }: Inference, use: Use): Assigned[] => parts.filter((part) => part.use === use);

export const chooseOne = (rivals: Assigned[], what: string, ways: Remedy[] = []): Question =>
  new Question({
    cause: `More than one file could be the ${what}: ${listed(
      rivals.map(({ name }) => name),
      5,
    )}.`,
    remedy: 'Choose one, or give only the files of one study.',
    remedies: [
      ...rivals
        .slice(0, 12)
        .map(({ name, use }) => ({ label: `Use ${name}`, add: { 'reading.uses': { file: name, use } } })),
      ...ways,
    ],
  });

export function onlyOne(context: Inference, use: Use): Assigned | undefined {
  const parts = usedAs(context, use);
  if (parts.length < 2) return parts[0];
  throw chooseOne(
    parts,
    use === 'cdf' ? 'chip description' : use === 'annotation' || use === 'tx2gene' ? use : `${use} list`,
  );
}

const FALSE_LIST = /false|negatives|(^|[^a-z])(null|unchanged|no[nt].?(de|differential|spike\w*))([^a-z]|$)/i;
const ANY_LIST = /(^|[^a-z])(true|truth|false|spikes?|spiked|positives|negatives)([^a-z]|$)/i;
const MOST_SHEET_COLUMNS = 100;

export const areOneSeries = (a: Recognised, b: Recognised): boolean =>
  Boolean(a.label === b.label && a.isPiece && b.isPiece);

/** The tables that look like matrices, and their samples, with the tables that have each. */
interface Matrices {
  tables: Recognised[];
  samples: string[];
  holders: Map<string, { table: Recognised }[]>;
}

function matricesAmong(parts: Recognised[]): Matrices {
  const tables = parts.filter(({ kind }) => kind === 'matrix');
  const holders = group(
    tables.flatMap((table) => samplesOf(table).map((sample) => ({ sample, table }))),
    ({ sample }) => sample,
  );
  return { tables, samples: [...holders.keys()], holders };
}

/** Whether a column of the table names the samples of the other tables. */
function listsSamples(part: Recognised, { samples, holders }: Matrices): boolean {
  const { kind, text, rows = [] } = part;
  const own = new Set(samplesOf(part).filter((sample) => holders.get(sample)?.every(({ table }) => table === part)));
  const count = samples.length - own.size;
  // A long table of numbers would hold samples called 1, 2 and 3 by chance.
  const isLong = kind === 'matrix' && (!text?.complete || rows.length > 3 * count);
  if (isLong || count < 2 || usualWidth(rows) > MOST_SHEET_COLUMNS) return false;
  return columnsOf(rows).some((names) => namesMostOf(samples, names, own));
}

function listsFeatures({ rows = [] }: Recognised, matrices: Recognised[]): boolean {
  const ids = new Set(matrices.slice(0, 2).flatMap(({ layout }) => (layout ? firstIdsOf(layout) : [])));
  return rows.slice(1).some(({ cells: [id] }) => id && ids.has(id));
}

/** A worksheet called "Sheet1" goes by the name of its workbook. */
function listName({ name, worksheet }: Recognised): string {
  const own = baseName(name);
  return worksheet && !ANY_LIST.test(own) && !FALSE_LIST.test(own) ? baseName(worksheet.workbook) : own;
}

const isNamedAsList = (part: Recognised): boolean => ANY_LIST.test(listName(part));
const listUse = (part: Recognised): Use => (FALSE_LIST.test(listName(part)) ? 'false' : 'true');

/** The use and its evidence. A plain table's own look is weak evidence, so the matrix that it comes with decides. */
function useByContent(part: Recognised, matrices: Matrices): [Use, string] {
  const { kind, problem, rows } = part;
  const unused: [Use, string] = ['unused', problem ? describeProblem(problem) : 'It holds no data.'];
  if (kind === 'notes' || kind === 'unreadable') return unused;
  if (kind === 'list') return [listUse(part), 'It is a list.'];
  if (kind !== 'table' && !rows) return [kind, ''];
  if (kind === 'samples') return [kind, 'Its headings are those of a sheet.'];
  if (kind === 'matrix' && matrices.tables.some((other) => other !== part && areOneSeries(other, part)))
    return [kind, 'It is one of several files that hold a sample each.'];
  if (listsSamples(part, matrices)) return ['samples', 'A column of it names the samples.'];
  const others = matrices.tables.filter((other) => other !== part);
  if (
    others.some(({ format }) => format.needs?.includes('tx2gene')) &&
    (listsTranscripts(rows ?? []) || listsFeatures(part, others)) &&
    kind !== 'matrix'
  )
    return ['tx2gene', 'It lists the transcripts.'];
  const couldBeList = kind !== 'matrix' || (samplesOf(part).length < 3 && others.some((other) => !other.isPiece));
  if (couldBeList && isNamedAsList(part)) return [listUse(part), 'It is named as such a list.'];
  if (kind === 'matrix') return [kind, 'It has a column of ids and columns of numbers.'];
  if (problem) return unused;
  const isAnnotation = kind === 'annotation' || !part.text?.complete || listsFeatures(part, others);
  return isAnnotation ? ['annotation', 'It has text about features.'] : ['samples', 'It is a short table of text.'];
}

const isCalled = ({ name }: Recognised, file: string): boolean =>
  `/${name}`.endsWith(`/${file}`) || file.endsWith(`/${name}`);

function statedUse(part: Recognised, reading: Partial<Reading>): Use | undefined {
  const corrected = reading.uses?.findLast(({ file }) => isCalled(part, file));
  if (corrected) return corrected.use;
  if (part.file.replaced?.includes(part.name)) return 'unused';
  if (part.worksheet) return part.worksheet.name === reading.worksheet && !part.file.role ? 'matrix' : undefined;
  // A role given to an archive is for the data in it.
  const isData = part.kind !== 'notes' && (part.kind !== 'unreadable' || part.name === part.file.name);
  return isData ? part.file.role : undefined;
}

function assign(part: Recognised, reading: Partial<Reading>, matrices: Matrices, settled?: SettledFile): Assigned {
  const stated = statedUse(part, reading);
  const [use, reason] = stated
    ? [stated, stated === 'unused' ? 'It was set aside.' : 'You said so.']
    : settled
      ? [settled.use, part.problem ? describeProblem(part.problem) : 'The saved analysis has it so.']
      : useByContent(part, matrices);
  return { ...part, use, stated: stated !== undefined, settled, reason };
}

function setAside(part: Assigned, reason: string): void {
  part.use = 'unused';
  part.reason = reason;
}

/** Of a workbook's sheets, the first that fits is read, with any that plainly belongs with it. */
function chooseWorksheets(sheets: Assigned[], matrices: Matrices, areOne: (tables: Assigned[]) => boolean): void {
  const role = sheets[0]?.file.role;
  const shown = sheets.filter((sheet) => sheet.stated || !sheet.worksheet?.isHidden);
  for (const sheet of sheets) if (!shown.includes(sheet)) setAside(sheet, 'The worksheet is hidden.');
  const open = shown.filter((sheet) => !sheet.stated);
  const fits = (sheet: Assigned): boolean => sheet.use === (role ?? 'matrix');
  const describesSamples = (sheet: Assigned): boolean => sheet.use === 'samples' && listsSamples(sheet, matrices);
  const chosen =
    sheets.find((sheet) => sheet.stated && fits(sheet)) ??
    open.find((sheet) => fits(sheet) && !sheet.givesWay) ??
    open.find(fits) ??
    open.find(describesSamples) ??
    open[0];
  if (chosen && role && !chosen.stated) Object.assign(chosen, { use: role, stated: true });
  const tables = open.filter(({ use }) => use === 'matrix');
  const joined = chosen && tables.includes(chosen) && areOne(tables) ? tables : [];
  for (const sheet of open) {
    const belongs =
      !role &&
      (joined.includes(sheet) ||
        sheet.kind === 'annotation' ||
        (!sheet.rows && (sheet.kind === 'samples' || (chosen && areOneSeries(sheet, chosen)))) ||
        describesSamples(sheet) ||
        (sheet.use !== 'matrix' && ANY_LIST.test(baseName(sheet.name))));
    if (sheet !== chosen && !belongs) setAside(sheet, 'Another worksheet is read.');
  }
}

const isAsSettled = ({ use, settled }: Assigned): boolean => use === settled?.use;

/** A file that the user named for a use displaces those that were only guessed to have it. */
function preferStated(rivals: Assigned[]): void {
  const stated = rivals.filter((part) => part.stated);
  if (stated.length === 0 || rivals.every(isAsSettled)) return;
  for (const part of rivals) {
    const isCompanion = part.use === 'matrix' && stated.some((other) => areOneSeries(other, part));
    if (!part.stated && !isCompanion) setAside(part, 'Another file was chosen for its use.');
  }
}

export const describesMatrix = ({ delimiter, headerLine, samplesIn, idColumn }: Partial<Reading>): boolean =>
  [delimiter, headerLine, samplesIn, idColumn].some((correction) => correction !== undefined);

function requireWorksheet(parts: Recognised[], name: string): void {
  const names = parts.flatMap(({ worksheet }) => worksheet?.name ?? []);
  if (names.includes(name)) return;
  throw new ProblemError({
    cause: `There is no worksheet called ${quoted(name)}.`,
    remedy: names.length > 0 ? `The worksheets are ${listed(names.map(quoted))}.` : undefined,
  });
}

/** `context` holds files that are open already, against which a new sheet or annotation is recognised. */
export function assignUses(parts: Recognised[], reading: Partial<Reading>, context: Recognised[] = []): Assigned[] {
  if (reading.worksheet !== undefined) requireWorksheet(parts, reading.worksheet);
  const matrices = matricesAmong([...parts, ...context]);
  const settled = group(reading.settled ?? [], ({ file }) => file);
  const assigned = parts.map((part) => assign(part, reading, matrices, settled.get(part.name)?.shift()));
  const sheets = assigned.filter(({ use }) => use === 'samples');
  const areOne = (tables: Assigned[]): boolean =>
    couldBeJoined(tables) &&
    (reading.join ??
      areOneMatrix(
        tables,
        sheets.filter((sheet) => listsSamples(sheet, matrices)),
      ));
  for (const [workbook, own] of group(assigned, (part) => part.worksheet?.workbook)) {
    if (workbook !== undefined && !own.every((sheet) => sheet.settled)) chooseWorksheets(own, matrices, areOne);
  }
  preferStated(assigned.filter(({ use }) => use === 'matrix'));
  for (const leader of assigned) {
    for (const part of leader.use === 'matrix' && leader.supersedes ? assigned : [])
      if (part !== leader && !part.stated && !part.settled && leader.supersedes?.test(part.name))
        Object.assign(part, {
          use: 'unused',
          kind: 'notes',
          reason: `It was written beside ${baseName(leader.name)}.`,
        });
  }
  for (const [use, rivals] of group(assigned, (part) => part.use))
    if (use !== 'unused' && use !== 'sets' && use !== 'matrix') preferStated(rivals);
  // Corrections to the matrix show that there is one, however little it looks it.
  if (describesMatrix(reading) && !assigned.some(({ use }) => use === 'matrix')) {
    const table = assigned.find(({ stated, rows }) => !stated && rows);
    if (table) table.use = 'matrix';
  }
  // Beside the files that it was made from, a series matrix describes the samples.
  const values = assigned.filter((part) => part.use === 'matrix');
  const minor = values.filter((part) => (part.sheet || part.givesWay) && !part.stated);
  for (const part of minor.length < values.length ? minor : []) {
    setAside(part, 'The values are read from other files.');
    if (part.sheet) part.use = 'samples';
  }
  return assigned;
}
