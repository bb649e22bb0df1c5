// What a workbook hides, which the workbook library does not tell: a sheet's `state`, a row's or a column's `hidden`,
// and the cells under a merged one.
import { parseXmlDocument } from 'slimdom';

const HIDDEN = /<(?:\w+:)?(row|col)\s[^<>]*?\bhidden\s*=\s*["'](?:1|true)["'][^<>]*>/g;
const MERGED = /mergeCell\s[^<>]*?\bref\s*=\s*["']([A-Z]+)(\d+):[A-Z]+(\d+)/g;
const LAST_COLUMN = 2 ** 14;

export function elementsIn(xml: string, name: string) {
  try {
    return parseXmlDocument(xml).getElementsByTagNameNS('*', name);
  } catch {
    // The workbook library refuses the file next.
    return [];
  }
}

export class Hiding {
  #sheets: ReturnType<typeof elementsIn> = [];
  #links: ReturnType<typeof elementsIn> = [];
  readonly #marks = new Map<string, { row: Set<number>; col: Uint8Array; merges: RegExpExecArray[] }>();

  note(path: string, xml: string): void {
    if (path === 'xl/workbook.xml') this.#sheets = elementsIn(xml, 'sheet');
    if (path === 'xl/_rels/workbook.xml.rels') this.#links = elementsIn(xml, 'Relationship');
    const marks = { row: new Set<number>(), col: new Uint8Array(LAST_COLUMN), merges: [...xml.matchAll(MERGED)] };
    for (const [tag, kind] of xml.matchAll(HIDDEN)) {
      const number = (name: string) => Number(new RegExp(`\\s${name}\\s*=\\s*["'](\\d+)`).exec(tag)?.[1] ?? 0);
      if (kind === 'row') marks.row.add(number('r') - 1);
      else marks.col.fill(1, number('min') - 1, number('max'));
    }
    this.#marks.set(path, marks);
  }

  /** Rows and columns count from 0. */
  of(name: string) {
    const sheet = this.#sheets.find((element) => element.getAttribute('name') === name);
    const id = sheet?.attributes.find(({ localName }) => localName === 'id')?.value;
    const target = this.#links.find((link) => link.getAttribute('Id') === id)?.getAttribute('Target') ?? '';
    const marks = this.#marks.get(target.startsWith('/') ? target.slice(1) : `xl/${target}`);
    return {
      isHidden: /hidden/i.test(sheet?.getAttribute('state') ?? ''),
      merges: (marks?.merges ?? []).map(([, letters = '', top, bottom]) => ({
        letters,
        top: Number(top) - 1,
        bottom: Number(bottom) - 1,
      })),
      hidesRow: (row: number): boolean => marks?.row.has(row) ?? false,
      hidesColumn: (column: number): boolean => marks?.col[column] === 1,
    };
  }
}
