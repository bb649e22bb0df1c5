import { isNumber, isText, type Row } from '../../files/text/text-file.ts';

/** The first cells of one column. */
export interface Look {
  heading: string;
  numbers: string[];
  texts: string[];
}

export function looksOf(headings: string[], rows: Row[]): Look[] {
  return headings.map((heading, column) => {
    const look: Look = { heading, numbers: [], texts: [] };
    for (const row of rows) {
      if (isNumber(row, column)) look.numbers.push(row.cells[column] ?? '');
      else if (isText(row, column)) look.texts.push(row.cells[column] ?? '');
    }
    return look;
  });
}

export const isNumeric = ({ numbers, texts }: Look): boolean => numbers.length > 0 && numbers.length >= texts.length;
export const isWords = ({ numbers, texts }: Look): boolean => texts.length > numbers.length;
export const isBlank = ({ numbers, texts }: Look): boolean => numbers.length + texts.length === 0;

export const isWhole = (cell: string): boolean => /^\d+$/.test(cell);

/** What a heading shares with those of its replicates, which differ only in their numbers. */
export const seriesOf = ({ heading }: Look): string | undefined =>
  /\d/.test(heading) && /\D/.test(heading) ? heading.replace(/\d+/g, '') : undefined;

export const areHeadedAlike = (a: Look, b: Look | undefined): boolean =>
  b !== undefined && seriesOf(a) !== undefined && seriesOf(a) === seriesOf(b);
