import { isNumber, isText, type Row } from '../../files/text/text-file.ts';

/** The first cells of one column. */
export interface Look {
  heading: string;
  numbers: string[];
  texts: string[];
}

export function looksOf(headings: string[], rows: Row[]): Look[] {
  return headings.map((heading, column) => {
    const cellsThat = (test: typeof isText) =>
      rows.filter((row) => test(row, column)).map((row) => row.cells[column] ?? '');
    return { heading, numbers: cellsThat(isNumber), texts: cellsThat(isText) };
  });
}

export const isNumeric = ({ numbers, texts }: Look): boolean => numbers.length > 0 && numbers.length >= texts.length;
export const isBlank = ({ numbers, texts }: Look): boolean => numbers.length + texts.length === 0;

export const isWhole = (cell: string): boolean => /^\d+$/.test(cell);

/** Whether two headings differ only in their numbers, as those of replicates do. */
export function areHeadedAlike(a: Look, b: Look | undefined): boolean {
  const stem = (heading = ''): string => heading.replace(/\d+/g, '');
  return /\d/.test(a.heading) && /\D/.test(a.heading) && stem(a.heading) === stem(b?.heading);
}
