import type { Table } from '../../engine/base/table.ts';
import { type TableFormat, tableFile } from '../../engine/export/file.ts';
import type { Context } from '../worker/context.ts';

export const writeTable = ({ core, task }: Context, table: Table, format: TableFormat): Promise<Blob> =>
  tableFile(core, table, format, task);
