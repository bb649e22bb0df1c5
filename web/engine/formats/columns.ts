// Decides what each column of a matrix is, from its heading and its first cells.
import { ProblemError } from '../base/problem.ts';
import { columnNamed } from '../files/text/columns.ts';
import type { Row } from '../files/text/text-file.ts';
import type { Column, ColumnRole } from '../plan/plan.ts';
import type { Reading } from '../plan/reading.ts';
import { namesCodeClass, namesFeatures, namesIds, namesSymbols, namesTraitRow } from './headings.ts';
import { areHeadedAlike, isBlank, isNumeric, isWhole, type Look, looksOf } from './look.ts';
import { findSamples, valueColumns } from './sample-columns.ts';

const CODE_CLASS = /^(endogenous\d*s?|housekeeping|positive|negative|control|spikein|ligation|binding|purification)$/i;
const ACCESSION = /^[NX][MR]_\d/;

function holdsCodeClass({ heading, texts }: Look): boolean {
  return (
    texts.length > 0 &&
    (namesCodeClass(heading) ||
      (texts.every((text) => CODE_CLASS.test(text)) && texts.some((text) => /^endo/i.test(text))))
  );
}

/** R and pandas write row numbers before the real ids. */
function holdsRowNumbers({ heading, numbers, texts }: Look, next: Look | undefined): boolean {
  const counts = texts.length === 0 && numbers.every((cell, i) => Number(cell) === Number(numbers[0]) + i);
  return (
    /^(|x|#|no\.?|index|unnamed: 0)$/i.test(heading) &&
    next !== undefined &&
    (namesIds(next.heading)
      ? texts.length === 0
      : counts && Number(numbers[0]) <= 1 && next.texts.length > next.numbers.length)
  );
}

function findIdColumn(looks: Look[]): number {
  const named = (pattern: RegExp): number => looks.findIndex(({ heading }) => pattern.test(heading));
  if (looks.some(holdsCodeClass) && named(/^(probe.?)?name$/i) >= 0) return named(/^(probe.?)?name$/i);
  // Illumina's TargetID is a gene, which may have several probes.
  if (named(/^targetid$/i) >= 0 && named(/^probe_?id$/i) >= 0) return named(/^probe_?id$/i);
  const first = looks.findIndex(
    (look, i) => !(isBlank(look) && !look.heading) && !holdsCodeClass(look) && !holdsRowNumbers(look, looks[i + 1]),
  );
  const later = looks.findIndex((look) => (isNumeric(look) ? namesFeatures : namesIds)(look.heading) && !isBlank(look));
  const isNoId = holdsValues(looks[first], looks[first + 1]) || namesTraitRow(looks[first]?.heading);
  return later > first && isNoId ? later : first;
}

/** Ids may be whole numbers, but then they are not headed like the sample beside them. */
function holdsValues(look: Look | undefined, next: Look | undefined): boolean {
  if (!look || look.texts.length > 0 || namesIds(look.heading)) return false;
  return areHeadedAlike(look, next) || !look.numbers.every(isWhole);
}

function requireIds(look: Look | undefined, next: Look | undefined): void {
  if (!holdsValues(look, next)) return;
  throw new ProblemError({
    cause: 'The first column holds values, so the features have no ids.',
    remedy: 'Add a first column of ids. If another column holds them, choose it.',
    choose: ['reading.idColumn'],
  });
}

function findSymbolColumn(looks: Look[], id: number): number {
  const isShortText = ({ texts }: Look): boolean =>
    texts.length > 0 && texts.every((text) => /^\S{1,30}$/.test(text) && !ACCESSION.test(text));
  const tests = [
    (look: Look) => /symbol/i.test(look.heading) && namesSymbols(look.heading),
    (look: Look) => namesSymbols(look.heading) || /^(identifier|targetid)$/i.test(look.heading),
    (look: Look) => /^(genes?|name|description|)$/i.test(look.heading) && isShortText(look),
  ];
  return (
    tests.map((test) => looks.findIndex((look, i) => i !== id && !isNumeric(look) && test(look))).find((i) => i >= 0) ??
    -1
  );
}

function inferRoles(looks: Look[], id: number, isTurned: boolean, firstSample?: number): ColumnRole[] {
  // What stands before the ids with no heading, or a heading like "index", is row numbers.
  const open = looks.filter(
    (look, i) => i > id || (i < id && look.heading !== '' && !holdsRowNumbers(look, looks[i + 1])),
  );
  // With samples in rows the headings are genes, and MAX or GC is then no summary.
  const find = isTurned ? valueColumns : findSamples;
  const samples = new Set(firstSample === undefined ? find(open) : looks.slice(firstSample));
  return looks.map((look) => {
    if (holdsCodeClass(look)) return 'class';
    if (isBlank(look) && look.heading === '') return 'empty';
    return samples.has(look) ? 'sample' : 'annotation';
  });
}

function inferId(looks: Look[]): number {
  const id = findIdColumn(looks);
  requireIds(looks[id], looks[id + 1]);
  return id;
}

/** `firstSample` is given by a format that fixes it: that column and all after it are then samples. */
export function assignColumns(
  headings: string[],
  rows: Row[],
  reading: Partial<Reading>,
  firstSample?: number,
): Column[] {
  const looks = looksOf(headings, rows);
  const named = (name: string): number => columnNamed(headings, name);
  const stated = (name?: string): number | undefined => (name === undefined ? undefined : named(name));
  const given = reading.columnRoles?.includes('id') ? reading.columnRoles : undefined;
  const id = stated(reading.idColumn) ?? given?.indexOf('id') ?? (firstSample === undefined ? inferId(looks) : 0);
  const symbol = stated(reading.symbolColumn) ?? given?.indexOf('symbol') ?? findSymbolColumn(looks, id);
  const roles: ColumnRole[] =
    given?.map((role) => (role === 'id' || role === 'symbol' ? 'annotation' : role)) ??
    inferRoles(looks, id, reading.samplesIn === 'rows', firstSample);
  if (symbol >= 0) roles[symbol] = 'symbol';
  for (const name of reading.annotationColumns ?? []) roles[named(name)] = 'annotation';
  for (const name of reading.sampleColumns ?? []) roles[named(name)] = 'sample';
  roles[id] = 'id';
  return headings.map((heading, i) => ({ heading, role: roles[i] ?? 'empty' }));
}
