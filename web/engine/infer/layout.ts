// The layout of one matrix file: the format's, in the light of the sample sheets and of the user's corrections.
import type { Finding } from '../base/finding.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { namesMostOf } from '../files/names.ts';
import { columnNamed } from '../files/text/columns.ts';
import type { Outline } from '../formats/format.ts';
import { besideIds } from '../formats/table/columns.ts';
import { namesSamples, namesTraitRow } from '../formats/table/headings.ts';
import { looksOf } from '../formats/table/look.ts';
import { valueColumns } from '../formats/table/sample-columns.ts';
import { type ColumnRole, columnsWith } from '../plan/plan.ts';
import type { Reading } from '../plan/reading.ts';
import { judgeColumns } from './columns.ts';
import { guessMark } from './decimal-mark.ts';
import { guessOrientation } from './orientation.ts';
import { type Recognised, recognise, samplesOf } from './recognise.ts';
import type { Assigned } from './uses.ts';

const withRoles = (layout: Outline, roles: ColumnRole[]): Outline => ({
  ...layout,
  columns: layout.columns.map((column, i) => ({ ...column, role: roles[i] ?? 'empty' })),
});

/** With samples in rows the headings are genes, and MAX or GC is then no summary. */
function rolesWhenTurned(layout: Outline): ColumnRole[] {
  const looks = looksOf(
    layout.columns.map(({ heading }) => heading),
    layout.rows,
  );
  const features = new Set(valueColumns(besideIds(looks, columnsWith(layout, 'id')[0] ?? 0), true));
  return layout.columns.map(({ role }, i) =>
    role === 'annotation' && features.has(looks[i] as never) ? 'sample' : role,
  );
}

function corrected(layout: Outline, roles: ColumnRole[], reading: Reading): Outline {
  const headings = layout.columns.map(({ heading }) => heading);
  // In a table with samples in rows, a column of ages or batch numbers describes them, and is no feature.
  const next = roles.map((role, i) =>
    layout.samplesIn === 'rows' && role === 'sample' && namesTraitRow(headings[i]) ? 'annotation' : role,
  );
  const give = (role: ColumnRole, names: string[] | string = []): void => {
    if (typeof names === 'string' && next.includes(role)) next[next.indexOf(role)] = 'annotation';
    for (const name of [names].flat()) next[columnNamed(headings, name)] = role;
  };
  const id = reading.idColumn === undefined ? next.indexOf('id') : columnNamed(headings, reading.idColumn);
  give('symbol', reading.symbolColumn);
  give('annotation', reading.annotationColumns);
  give('sample', reading.sampleColumns);
  return withRoles(
    layout,
    next.map((role, i) => (i === id ? 'id' : role === 'id' ? 'annotation' : role)),
  );
}

function requireSamples(layout: Outline | undefined, { problem }: Recognised): asserts layout is Outline {
  const samples = layout?.rows.length ? columnsWith(layout, 'sample').length : 0;
  if (samples === 0) {
    const remedy = 'Give a table with a column of ids and a column of numbers for each sample.';
    throw new ProblemError(problem ?? { cause: 'No column of this file holds the values of a sample.', remedy });
  }
}

/** Whether a column beside the values says which sample each row is of: by its heading, or as a sheet names them. */
function isLongForm({ columns, rows, free }: Outline, lists: string[][]): boolean {
  const hasOneSample = columns.filter(({ role }) => role === 'sample').length === 1;
  const names = lists.filter((list) => new Set(list).size === list.length).map((list) => new Set(list));
  const holdsSamples = ({ heading, role }: Outline['columns'][number], column: number): boolean => {
    if (role === 'sample') return false;
    if (hasOneSample && /^sample/i.test(heading) && namesSamples(heading)) return true;
    const cells = [...new Set(rows.map((row) => row.cells[column] ?? ''))];
    const areRepeated = 2 * cells.length <= rows.length && cells.every((cell) => /\p{L}/u.test(cell));
    return areRepeated && names.some((known) => cells.every((cell) => known.has(cell)));
  };
  return Boolean(free) && columns.some(holdsSamples);
}

const LONG_FORM: Problem = {
  cause: 'The table is in long form, with a row for each feature in each sample.',
  remedy: 'Reshape it to one row for each feature and one column for each sample.',
};

export type LaidOut = Recognised & { decisions: Finding[]; question?: Problem | undefined };

/** `lists` are the columns of the sample sheets. A file of one sample among many is no whole table. */
export async function layOut(
  known: Recognised & Pick<Assigned, 'settled'>,
  reading: Reading,
  lists: string[][],
  isWholeTable: boolean,
): Promise<LaidOut> {
  const { delimiter, headerLine, columnRoles } = reading;
  const given = columnRoles?.includes('id') ? columnRoles : undefined;
  const needsId = !known.layout && given;
  const place = {
    delimiter,
    headerLine,
    idColumn: reading.idColumn ?? (needsId ? `${given.indexOf('id') + 1}` : undefined),
  };
  const text =
    Object.values(place).some((value) => value !== undefined) && (await known.text?.through((headerLine ?? 0) + 1));
  const part = text ? await recognise(known, text, place) : known;
  const decisions: Finding[] = [];
  if (!part.layout && part.format.read && part.kind === 'matrix') return { ...part, decisions };
  if (!part.layout) requireSamples(undefined, part);
  const found = part.layout as Outline;

  const [guess, evidence] = found.free && isWholeTable ? await guessOrientation(part, found, lists) : [];
  const samplesIn = reading.samplesIn ?? guess ?? found.samplesIn ?? 'columns';
  const other = samplesIn === 'rows' ? 'columns' : 'rows';
  if (guess === samplesIn) {
    const remedies = [{ label: `They are in ${other}`, set: { 'reading.samplesIn': other } }];
    decisions.push({
      level: 'info',
      kind: 'orientation',
      text: `The samples are in ${samplesIn}: ${evidence}.`,
      remedies,
    });
  }
  const samples = samplesOf(part);
  const isTurned = samplesIn === 'rows' && found.free;
  const naming = isWholeTable && !isTurned ? lists.filter((names) => namesMostOf(samples, names)) : [];
  const named = new Set(naming.flatMap((names) => names.slice(1)));
  // A column that a sheet lists is a sample, whatever its heading.
  const listed = found.columns.map(({ heading, role }) =>
    role === 'annotation' && heading && named.has(heading) ? 'sample' : role,
  );
  const roles = given ?? (isTurned ? rolesWhenTurned(found) : listed);
  const layout = corrected({ ...found, samplesIn }, roles, reading);
  requireSamples(layout, part);
  // A sheet that lies sideways names the samples in its headings.
  const headings = lists.map(([heading = '']) => heading);
  const isListed = naming.length > 0 || reading.matches?.length || known.settled || namesMostOf(samples, headings);
  const isUnlisted = isWholeTable && !isTurned && !isListed;
  if (isLongForm(layout, isUnlisted ? lists : [])) throw new ProblemError(LONG_FORM);
  // The very file that an analysis was saved with has lost no rows since.
  if (known.settled) layout.statedRows = undefined;
  layout.missing = [...(reading.missing ?? []), ...(layout.missing ?? [])];
  layout.decimal = reading.decimal ?? guessMark(layout);
  if (layout.joinHeadings && reading.joinHeadings === false) {
    layout.joinHeadings = false;
    for (const column of layout.columns) column.name = undefined;
  }
  if (given || !found.free || samplesIn === 'rows') return { ...part, layout, decisions };
  const verdict = judgeColumns(layout, named, reading);
  for (const [i, column] of layout.columns.entries()) if (verdict.aside.includes(i)) column.role = 'annotation';
  return { ...part, layout, decisions: [...decisions, ...verdict.decisions], question: verdict.question };
}
