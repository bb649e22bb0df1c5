// Several tables may be one matrix, saved a group or a batch to a file. They may as well be two studies, or one in two units.

import { baseName } from '../files/input.ts';
import { countMatches, matchNames, matchParts, namesMostOf } from '../files/names.ts';
import { columnsOf } from '../formats/table/shape.ts';
import { groupingsFromNames } from '../model/from-names.ts';
import { columnsWith, type Layout } from '../plan/plan.ts';
import { type Recognised, samplesOf } from './recognise.ts';

export const firstIdsOf = (layout: Layout) => layout.rows.map((row) => row.cells[columnsWith(layout, 'id')[0] ?? 0]);

/** Plain tables of one format. A series matrix, or a program's report, is a whole study. */
export const couldBeJoined = (parts: Recognised[]): boolean =>
  parts.length > 1 &&
  parts.every(({ layout, format, sheet }) => layout && !format.read && !sheet && format === parts[0]?.format);

const UNIT =
  /count|tpm|[fr]pkm|cpm|norm(?!al\b|al[^i]|ox)|raw|detection|adjusted|corrected|combat|(?<![a-z])(p.?val|log|vst|rlog|rma|mas5|tmm|z.?score|scaled)/g;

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

/** Whether the lists name most samples of each table. A name that fits a sample of two tables counts for neither. */
function areListed(tables: string[][], lists: string[][]): boolean {
  const all = tables.flat();
  const matchings = lists.flatMap((names) => [matchNames, matchParts].map((match) => match(all, [...new Set(names)])));
  let end = 0;
  return tables.every(({ length }) => {
    end += length;
    return matchings.some((matches) => 2 * countMatches(matches.slice(end - length, end)) >= length);
  });
}

/** Whether the tables plainly hold other samples of one study. `sheets` are the sample sheets beside them. */
export function areOneMatrix(parts: Recognised[], sheets: Recognised[]): boolean {
  if (!couldBeJoined(parts)) return false;
  const tables = parts.map(samplesOf);
  if (!areApart(tables) || !areApart(parts.map(openingsOf))) return false;
  if (new Set(parts.map(unitsOf)).size > 1) return false;
  const lists = sheets.flatMap(({ rows = [] }) => columnsOf(rows));
  if (lists.length > 0) return areListed(tables, lists);
  // "S1_p" is another measure of "S1", and a table with groups of its own may be a whole experiment.
  if (tables.slice(1).some((samples) => namesMostOf(samples, tables[0] ?? []))) return false;
  if (tables.some((samples) => groupingsFromNames(samples).length > 0)) return false;
  const [first = [], ...others] = parts.map(({ layout }) => (layout ? firstIdsOf(layout) : []));
  const ids = new Set(first);
  return others.every((own) => 2 * own.filter((id) => ids.has(id)).length > Math.min(own.length, first.length));
}
