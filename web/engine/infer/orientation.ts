// Whether a plain table has its samples in columns or in rows.
import { namesMostOf } from '../files/names.ts';
import { countBreaks } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { namesFeatures, namesSamples, namesTraitRow } from '../formats/table/headings.ts';
import { columnsWith } from '../plan/plan.ts';
import type { Orientation } from '../plan/reading.ts';
import { type Recognised, samplesOf } from './recognise.ts';

const FEWEST_FEATURES_ACROSS = 200;
const ONLY_OF_SAMPLES = /^(group|condition|phenotype|diagnosis|treatment|sex|age)$/i;

/** Whether the table has fewer than `count` rows. No more of it is read than that takes. */
async function isShorter({ source, text }: Recognised, { rows, firstLine }: Outline, count: number): Promise<boolean> {
  if (rows.length >= count || (text?.complete && rows.length < 150)) return rows.length < count;
  let lines = 1 - firstLine;
  for await (const chunk of source.chunks()) {
    lines += countBreaks(chunk);
    if (lines >= count) return false;
  }
  return true;
}

/**
 * The sample sheets' columns (`lists`) know best, then the heading of the first column, and then the table's shape
 * and other columns. Gives the evidence too.
 */
export async function guessOrientation(
  part: Recognised,
  layout: Outline,
  lists: string[][],
): Promise<[Orientation, string]> {
  const [id = 0] = columnsWith(layout, 'id');
  const [across, down] = [
    samplesOf({ ...part, layout, isPiece: false }),
    layout.rows.map(({ cells }) => cells[id] ?? ''),
  ];
  if (lists.some((names) => namesMostOf(across, names))) return ['columns', 'the sample sheet names them'];
  const isWider = () => isShorter(part, layout, across.length);
  const naming = lists.filter((names) => namesMostOf(down, names));
  // Row numbers in a sheet would match numeric ids by chance.
  if (
    naming.some((names) => names.slice(1).some((name) => /\D/.test(name))) ||
    (naming.length > 0 && (await isWider()))
  )
    return ['rows', 'the sample sheet names them'];
  const corner = layout.columns[id]?.heading;
  if (namesFeatures(corner)) return ['columns', 'the first column is headed as features'];
  const traits = layout.columns.filter(({ heading, role }) => role === 'annotation' && namesTraitRow(heading));
  // A panel can have more patients than genes. But features have classes too, so one sign is then not enough.
  if (traits.some(({ heading }) => namesSamples(corner) || (!corner && ONLY_OF_SAMPLES.test(heading))))
    return ['rows', 'a column describes them'];
  if ((traits.length > 0 || namesSamples(corner)) && (await isWider()))
    return ['rows', 'the table is wider than long, and its headings speak of samples'];
  if (across.length >= FEWEST_FEATURES_ACROSS && (await isShorter(part, layout, (across.length + 1) / 5)))
    return ['rows', 'the table is far wider than long'];
  return ['columns', 'nothing speaks for rows'];
}
