// Several tables may be one matrix, saved a group or a batch to a file. They may as well be two studies, or one in two units.

import { baseName } from '../files/input.ts';
import { namesMostOf } from '../files/names.ts';
import { columnsOf } from '../formats/table/shape.ts';
import { columnsWith, type Layout } from '../plan/plan.ts';
import { type Recognised, samplesOf } from './recognise.ts';

export const firstIdsOf = (layout: Layout) => layout.rows.map((row) => row.cells[columnsWith(layout, 'id')[0] ?? 0]);

/** Plain tables of one format. A series matrix, or a program's report, is a whole study. */
export const couldBeJoined = (parts: Recognised[]): boolean =>
  parts.length > 1 &&
  parts.every(({ layout, format, sheet }) => layout && !format.read && !sheet && format === parts[0]?.format);

const UNIT = /count|tpm|[fr]pkm|cpm|norm(?!al\b|al[^i]|ox)|raw|(?<![a-z])(log|vst|rlog|rma|mas5|tmm|z.?score|scaled)/g;

function unitsOf(part: Recognised): string {
  const words = [part.worksheet?.name ?? baseName(part.name), ...samplesOf(part)].join(' ').toLowerCase();
  return [...new Set(words.match(UNIT))].sort().join();
}

/** The first values of each sample, by which a copy under another name is known. */
function openingsOf({ layout }: Recognised): string[] {
  const columns = layout ? columnsWith(layout, 'sample') : [];
  return columns.map((column) => layout?.rows.map(({ cells }) => cells[column]).join() ?? '');
}

function areApart(lists: string[][]): boolean {
  const all = lists.flatMap((list) => [...new Set(list)]);
  return new Set(all).size === all.length;
}

/** Whether the tables plainly hold other samples of one study. `sheets` are the sample sheets beside them. */
export function areOneMatrix(parts: Recognised[], sheets: Recognised[]): boolean {
  if (!couldBeJoined(parts)) return false;
  if (!areApart(parts.map(samplesOf)) || !areApart(parts.map(openingsOf))) return false;
  if (new Set(parts.map(unitsOf)).size > 1) return false;
  const lists = sheets.flatMap(({ rows = [] }) => columnsOf(rows));
  if (lists.length > 0) return parts.every((part) => lists.some((names) => namesMostOf(samplesOf(part), names)));
  const [first = [], ...others] = parts.map(({ layout }) => (layout ? firstIdsOf(layout) : []));
  const ids = new Set(first);
  return others.every((own) => 2 * own.filter((id) => ids.has(id)).length > Math.min(own.length, first.length));
}
