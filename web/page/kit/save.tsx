import type { Table } from '../../engine/base/table.ts';
import type { Task } from '../../engine/base/task.ts';
import type { TableFormat } from '../../engine/export/file.ts';
import { runAction } from '../state/action.ts';
import { connect } from '../worker/client.ts';
import { Button } from './controls.tsx';
import { download, fileStem } from './download.ts';
import { Icon } from './icon.tsx';
import { marked, markedTable, useMark } from './mark.ts';
import type * as service from './service.ts';

const worker = connect<typeof service>('kit');

/** Not the engine's own list, which would bring its workbook writer into the page as well as the worker. */
export const TABLE_FORMATS: readonly TableFormat[] = ['tsv', 'csv', 'xlsx'];

/** Makes a file and saves it, with its progress and any problem shown by the page. */
export const saveFile = (name: string, make: (task: Task) => Promise<Blob | string>): Promise<void> =>
  runAction(`Writing ${name}`, async (task) => download(name, await make(task)));

interface Props<Format> {
  /** What is saved. It also names the file. */
  title: string;
  /** Further words for the file's name. */
  detail?: string;
  formats: readonly Format[];
  make(task: Task, format: Format): Promise<Blob>;
}

/** A row of small buttons, one for each format that something can be saved in. */
export function SaveAs<Format extends string>({ title, detail = '', formats, make }: Props<Format>) {
  const name = marked(title, useMark());
  return (
    <span class="save-as">
      <Icon name="download" />
      {formats.map((format) => (
        <Button
          key={format}
          kind="quiet"
          aria-label={`Save ${name} as ${format.toUpperCase()}`}
          title={`Save ${name} as ${format.toUpperCase()}`}
          onClick={() => saveFile(`${fileStem(`${name} ${detail}`)}.${format}`, (task) => make(task, format))}
        >
          {format.toUpperCase()}
        </Button>
      ))}
    </span>
  );
}

export interface SavedTable {
  title: string;
  table(task: Task): Table | Promise<Table>;
  /** The choices behind its numbers, such as a measure. They go into the file's name, and into columns of their own. */
  basis?: Record<string, string> | undefined;
}

function stating(table: Table, basis: Record<string, string>): Table {
  const length = table.columns[0]?.values.length ?? 0;
  const stated = Object.entries(basis).map(([name, text]) => ({ name, values: Array.from({ length }, () => text) }));
  return { ...table, columns: [...table.columns, ...stated] };
}

export function TableDownload({ title, table, basis = {} }: SavedTable) {
  const mark = useMark();
  const make = async (task: Task, format: TableFormat) =>
    worker.writeTable(task, markedTable(stating(await table(task), basis), mark), format);
  return <SaveAs title={title} detail={Object.values(basis).join(' ')} formats={TABLE_FORMATS} make={make} />;
}
