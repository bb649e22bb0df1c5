// Tables that have their samples in rows.
import { type Core, withHandles } from '../base/core.ts';
import { namesMostOf } from '../files/names.ts';
import { columnsOf } from '../files/text/shape.ts';
import { namesFeatures, namesSamples, namesTraitRow } from '../formats/headings.ts';
import { probeClassesOf } from '../formats/nanostring.ts';
import type { Orientation } from '../plan/reading.ts';
import type { MatrixMaker, ReadMatrix } from '../read/matrix/read-matrix.ts';
import { distinctSamples } from '../read/matrix/samples.ts';
import type { Recognised } from './recognise.ts';

const FEWEST_FEATURES_ACROSS = 200;
const MOST_SAMPLES_DOWN = 20_000;
const ONLY_OF_SAMPLES = /^(group|condition|phenotype|diagnosis|treatment|sex|age)$/i;

/** The sample sheet knows best, then the heading of the first column, and then the table's shape and other columns. */
export function guessOrientation({ ids, samples, table, rowNotes }: ReadMatrix, sheets: Recognised[]): Orientation {
  if (!rowNotes || ids.length > MOST_SAMPLES_DOWN) return 'columns';
  const lists = sheets.flatMap(({ rows = [] }) => columnsOf(rows));
  if (lists.some((names) => namesMostOf(samples, names))) return 'columns';
  // Row numbers in a sheet would match numeric ids by chance.
  const isWordy = (names: string[]): boolean =>
    samples.length > ids.length || names.slice(1).some((name) => /\D/.test(name));
  if (lists.filter(isWordy).some((names) => namesMostOf(ids, names))) return 'rows';
  const corner = table?.columns.find(({ role }) => role === 'id')?.heading;
  if (namesFeatures(corner)) return 'columns';
  const traits = table?.columns.filter(({ heading, role }) => role === 'annotation' && namesTraitRow(heading)) ?? [];
  // A panel can have more patients than genes. But features have classes too, so one sign is then not enough.
  if (samples.length <= ids.length) {
    const hasGroups = traits.some(({ heading }) => namesSamples(corner) || (!corner && ONLY_OF_SAMPLES.test(heading)));
    return hasGroups ? 'rows' : 'columns';
  }
  const isWide = samples.length >= FEWEST_FEATURES_ACROSS && samples.length >= 5 * ids.length;
  return isWide || traits.length > 0 || namesSamples(corner) ? 'rows' : 'columns';
}

export function turned(core: Core, matrix: ReadMatrix): MatrixMaker {
  const headings = matrix.table?.columns.filter(({ role }) => role === 'sample').map(({ heading }) => heading) ?? [];
  // A column of ages or batch numbers describes the samples, and is no feature.
  const ids = headings.filter((heading) => !namesTraitRow(heading));
  const { samples, sheet, notices } = distinctSamples(matrix.ids);
  const probeClasses = probeClassesOf(ids, undefined);
  return (task) =>
    withHandles(async (own) => {
      const written = own(await matrix.values.take(task));
      const cellsOf = (column: number) => Array.from(core.matrixColumn(written, column), String);
      const traits = headings.flatMap((name, column) =>
        namesTraitRow(name) ? [{ name, values: cellsOf(column) }] : [],
      );
      core.keepColumns(
        written,
        Uint32Array.from(headings.keys()).filter((column) => !namesTraitRow(headings[column])),
      );
      return {
        name: matrix.name,
        format: matrix.format,
        ids,
        samples,
        probeClasses,
        holds: probeClasses && 'counts',
        hint: matrix.hint,
        sheet: [...(matrix.rowNotes?.() ?? []), ...traits, ...sheet],
        table: matrix.table && { ...matrix.table, samplesIn: 'rows' },
        notices: [{ level: 'info', text: 'The samples are in rows, and the features in columns.' }, ...notices],
        values: core.transposeMatrix(written),
      };
    });
}
