import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Cell, type Table, tableOf } from '../../engine/base/table.ts';
import { counted } from '../../engine/base/text.ts';
import { formatValue } from '../plot/format.ts';
import { Button } from './controls.tsx';
import { Card, type CardProps } from './layout.tsx';
import { marked, useMark } from './mark.ts';
import { TableDownload } from './save.tsx';

export interface TableColumn<Row> {
  name: string;
  /** What is saved, in full precision. */
  value(row: Row): Cell;
  /** What is shown, when that is not just the value rounded. */
  show?(row: Row): ComponentChildren;
}

export const tableOfRows = <Row,>(rows: readonly Row[], columns: readonly TableColumn<Row>[]): Table =>
  tableOf(
    rows,
    columns.map(({ name, value }) => [name, value]),
  );

interface Props<Row> extends CardProps {
  rows: readonly Row[];
  columns: readonly TableColumn<Row>[];
  /** What is saved, when that is not the columns as shown. */
  saved?(): Table;
}

const ROWS_AT_A_TIME = 200;

/** A small table in a card, with its downloads. */
export function DataTable<Row>({ rows, columns, saved, actions, children, ...card }: Props<Row>) {
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const title = marked(card.title, useMark());
  const table = saved ?? (() => tableOfRows(rows, columns));
  const alignment = columns.map(({ value }) => (rows.some((row) => typeof value(row) === 'number') ? 'number' : ''));
  const content = ({ show, value }: TableColumn<Row>, row: Row): ComponentChildren => {
    const cell = value(row);
    return show ? show(row) : typeof cell === 'number' ? formatValue(cell) : cell;
  };
  return (
    <Card {...card} title={title} actions={[actions, <TableDownload key="save" title={card.title} table={table} />]}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <div class="table-scroll" tabIndex={0}>
        <table class="table" aria-label={title}>
          <thead>
            <tr>
              {columns.map(({ name }, j) => (
                <th key={j} scope="col" class={alignment[j]}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row, i) => (
              <tr key={i}>
                {columns.map((column, j) => (
                  <td key={j} class={alignment[j]}>
                    {content(column, row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > limit && (
        <Button kind="quiet" onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
          Show more ({counted(rows.length - limit, 'row')} left)
        </Button>
      )}
      {children}
    </Card>
  );
}
