// The options that cut a table of results short, and the report.
import { type Command, InvalidArgumentError } from 'commander';
import type { Analysis } from '../engine/analysis/analysis.ts';
import { rowsOf, type Table } from '../engine/base/table.ts';
import type { ReportRequest } from '../page/report/index.ts';
import { asNumber } from './arguments.ts';
import { terminalTask } from './output.ts';
import { type OutputFile, outputOption } from './output-files.ts';

export interface ResultOptions {
  fdr?: number;
  top?: number;
  report?: OutputFile;
}

function asRate(text: string): number {
  if (asNumber(text) > 0 && asNumber(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be above 0 and at most 1, such as 0.05.');
}

function asCount(text: string): number {
  if (Number.isInteger(asNumber(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a whole number above 0.');
}

export const addTopOption = (command: Command): Command =>
  command.option('--top <count>', 'print only this many rows, from the top', asCount);

export const addReportOption = (command: Command): Command =>
  command.addOption(outputOption('--report <file>', 'save the report, as one HTML file'));

export const addResultOptions = (command: Command): Command =>
  addReportOption(addTopOption(command.option('--fdr <rate>', 'print only the rows at this FDR or less', asRate)));

/** The rows that the options ask for. `rates` has each row's FDR. */
export function limited(table: Table, rates: ArrayLike<unknown> | undefined, { fdr, top }: ResultOptions): Table {
  if (fdr === undefined && top === undefined) return table;
  const passes = (row: number): boolean => fdr === undefined || Number(rates?.[row]) <= fdr;
  return { ...table, order: rowsOf(table).filter(passes).slice(0, top) };
}

export async function saveReport(analysis: Analysis, request: ReportRequest, { report }: ResultOptions): Promise<void> {
  if (!report) return;
  // Loaded only now, since the plotting library takes longer to load than a small study takes to rank.
  const { reportHtml } = await import('../page/report/index.ts');
  report.save(await reportHtml(analysis, request, terminalTask));
}
