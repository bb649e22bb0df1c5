// Tables go to standard output; notices and progress go to standard error.

import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Finding } from '../engine/base/finding.ts';
import { delimited, type Table } from '../engine/base/table.ts';
import type { Task } from '../engine/base/task.ts';
import { withoutControls } from '../engine/base/text.ts';
import { continued, type NamedTable } from '../engine/export/comparisons.ts';
import { TABLE_FORMATS, tableFile } from '../engine/export/file.ts';
import { sharedCore } from '../node/core.ts';
import { type OutputFile, outputOption, unlessReaderLeft } from './output-files.ts';
import { findingText } from './remedies.ts';

const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';

let isQuiet = false;

export const addQuietOption = (command: Command): Command =>
  command.option('-q, --quiet', 'say nothing but warnings and errors').on('option:quiet', () => {
    isQuiet = true;
  });

/** Shows progress on a terminal, and keeps it out of logs. */
export const terminalTask: Task = {
  onProgress({ label, fraction }) {
    if (process.stderr.isTTY && !isQuiet)
      process.stderr.write(`${CLEAR_LINE}${withoutControls(label)}: ${Math.round(100 * fraction)}%\r`);
  },
};

export function say(text: string): void {
  process.stderr.write(`${CLEAR_LINE}${withoutControls(text)}\n`);
}

/** Says something that is neither a warning nor an error. */
export function note(text: string): void {
  if (!isQuiet) say(text);
}

export function sayNotices(notices: readonly Finding[]): void {
  for (const notice of notices) (notice.level === 'warning' ? say : note)(findingText(notice));
}

/** Prints tables that continue one another under the first one's header. */
export async function printTables(tables: Iterable<Table>): Promise<void> {
  const core = await sharedCore();
  function* pieces(): Generator<Uint8Array> {
    let header = true;
    for (const table of tables) {
      yield* delimited(core, table, { format: 'tsv', verbatim: true, header });
      header = false;
    }
  }
  process.stderr.write(CLEAR_LINE);
  await pipeline(pieces(), process.stdout, { end: false }).catch(unlessReaderLeft);
}

export interface OutputOption {
  output?: OutputFile;
}

export const addOutputOption = (command: Command): Command =>
  command.addOption(
    outputOption('-o, --output <file>', 'save the table as .tsv, .csv or .xlsx instead of printing it'),
  );

/** Prints the table, or saves it in the format that the file's name ends with. */
export async function emitTable(table: Table | NamedTable[], file?: OutputFile): Promise<void> {
  if (!file) return printTables(Array.isArray(table) ? continued(table) : [table]);
  const format = TABLE_FORMATS.find((candidate) => extname(file.path).toLowerCase() === `.${candidate}`) ?? 'tsv';
  file.save(await tableFile(await sharedCore(), table, format, terminalTask));
}
