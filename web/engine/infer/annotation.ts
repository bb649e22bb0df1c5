// Finds an annotation's columns of ids and of symbols.
import { greatest } from 'd3-array';
import { ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { isText, type Row } from '../files/text/text-file.ts';
import { namesIds, namesSymbols, symbolColumnIn } from '../formats/table/headings.ts';
import { fromHeader, guessDelimiter } from '../formats/table/shape.ts';
import type { AnnotationPlan } from '../plan/plan.ts';
import { knownIds, unversioned } from '../read/annotation.ts';
import { type Recognised, textOf } from './recognise.ts';

function findSymbolColumn(headings: string[], rows: Row[], id: number): number {
  const isNames = (column: number) => column !== id && headings.length <= 3 && rows.some((row) => isText(row, column));
  const column = symbolColumnIn(headings, id) ?? [...headings.keys()].find(isNames);
  if (column !== undefined) return column;
  throw new ProblemError({
    cause: `None of the annotation's columns (${listed(headings.map(quoted))}) is headed as gene symbols.`,
    remedy: 'Choose the column, or head it "symbol".',
    choose: ['reading.annotationSymbolColumn'],
  });
}

export function planAnnotation(part: Recognised, ids: string[], symbolColumn: string | undefined): AnnotationPlan {
  const text = textOf(part, 'an annotation');
  const own = part.rows ? undefined : part.layout;
  const delimiter = own?.delimiter ?? guessDelimiter(text);
  const rows = own?.rows ?? fromHeader(text.rows(delimiter));
  const headings = own?.columns.map(({ heading }) => heading) ?? rows[0]?.cells ?? [];
  const known = knownIds(ids);
  const hits = (column: number): number => rows.filter((row) => known.has(unversioned(row.cells[column] ?? ''))).length;
  const id =
    greatest(
      headings.keys(),
      (column) => hits(column) + (namesIds(headings[column]) && !namesSymbols(headings[column]) ? 0.5 : 0),
    ) ?? 0;
  const symbol =
    symbolColumn === undefined ? findSymbolColumn(headings, rows, id) : columnNamed(headings, symbolColumn);
  const place = { delimiter, firstLine: rows[0]?.line ?? 1, endMarker: own?.endMarker };
  return {
    key: part.key,
    file: part.name,
    ...place,
    headings,
    idColumn: id,
    symbolColumn: columnReference(headings, symbol),
  };
}
