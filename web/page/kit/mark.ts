// Results that are not from real data with real labels say so, on the screen and in every file saved from them.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Table } from '../../engine/base/table.ts';

/** What kind of data the figures and tables within it show, such as "simulated". */
export const Mark = createContext<string | undefined>(undefined);

export const useMark = (): string | undefined => useContext(Mark);

export const marked = (title: string, mark: string | undefined): string => (mark ? `${title} (${mark})` : title);

/** The same mark in every row, so that it survives a renamed file or a pasted row. */
export function markedTable(table: Table, mark: string | undefined): Table {
  const values = Array.from(table.columns[0]?.values ?? [], () => mark);
  return mark ? { ...table, columns: [{ name: 'data', values }, ...table.columns] } : table;
}
