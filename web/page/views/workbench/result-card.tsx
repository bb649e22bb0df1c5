import type { ComponentChildren } from 'preact';
import { plainTable, type ResultColumn, type ResultTable, type Unit } from '../../../engine/evaluate/result-table.ts';
import type { TableInfo } from '../../../engine/evaluate/table-list.ts';
import {
  DataTable,
  formatFixed,
  formatP,
  formatPercent,
  formatValue,
  MethodName,
  type NamedMethod,
  nameOf,
} from '../../kit/index.ts';
import './workbench.css';

const SIGNIFICANT = 0.05;

const FORMATS: Record<Exclude<Unit, 'text' | 'method'>, (value: number) => string> = {
  percent: (value) => formatPercent(value, 3),
  count: (value) => formatValue(value),
  average: (value) => formatFixed(value, 1),
  statistic: (value) => formatFixed(value, 2),
  p: (value) => formatP(value),
};

export const captionOf = ({ reading, source }: TableInfo): string =>
  source ? `${reading} (After ${source}.)` : reading;

interface Props {
  info: TableInfo;
  basis?: Record<string, string>;
  table: ResultTable;
  methods: readonly NamedMethod[];
  /** Shades each method's cell by its share of this. */
  shadeUpTo?: number | undefined;
  controls?: ComponentChildren;
}

function cellOf(
  { unit, values, places, title }: ResultColumn,
  row: number,
  { methods, shadeUpTo }: Props,
): ComponentChildren {
  const value = values[row];
  if (typeof value === 'string')
    return unit === 'method' ? <MethodName id={value} name={nameOf(methods, value)} /> : value;
  if (value === undefined || Number.isNaN(value) || unit === 'text' || unit === 'method')
    return <span class="muted">–</span>;
  const place = places?.[row];
  const text = FORMATS[unit](value);
  if (shadeUpTo && !title) {
    return (
      <span class="result-shade" style={{ '--share': value / shadeUpTo }}>
        {text}
      </span>
    );
  }
  return (
    <span class={place === 1 || (unit === 'p' && value < SIGNIFICANT) ? 'result-best' : undefined}>
      {text}
      {place !== undefined && <small class="result-place"> ({place})</small>}
    </span>
  );
}

/** One of the workbench's tables, with its downloads. */
export function ResultCard(props: Props) {
  const { info, table, methods, controls } = props;
  const columns = table.columns.map((column) => ({
    name:
      column.title === undefined
        ? nameOf(methods, column.name)
        : `${column.title}${column.unit === 'percent' ? ' (%)' : ''}`,
    value: (row: number) => column.values[row],
    show: (row: number) => cellOf(column, row, props),
  }));
  const rows = [...(table.columns[0]?.values.keys() ?? [])];
  return (
    <DataTable
      title={info.title}
      caption={captionOf(info)}
      rows={rows}
      columns={columns}
      saved={() => plainTable(table)}
      basis={props.basis}
      controls={controls}
    />
  );
}
