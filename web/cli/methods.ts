import { type Command, InvalidArgumentError } from 'commander';
import type { Analysis } from '../engine/analysis/analysis.ts';
import { ProblemError } from '../engine/base/problem.ts';
import { rankProductSeconds, UNASKED_SECONDS } from '../engine/methods/rank-products.ts';
import { isGeneral, SLOW_METHOD } from '../engine/methods/table.ts';
import { asList } from './arguments.ts';
import { note, sayNotices } from './output.ts';

export interface MethodsOption {
  methods?: string[];
}

function asMethods(text: string, earlier?: string[]): string[] {
  const ids = asList(text, earlier);
  if (ids.length === 0) throw new InvalidArgumentError('It must name a method, or be "all".');
  return ids;
}

export function addMethodsOption(command: Command): Command {
  return command.option(
    '--methods <ids>',
    'method ids with commas between, or "all"; see "foldrank methods"',
    asMethods,
  );
}

export const expandAll = (wanted: readonly string[], all: readonly string[]): string[] =>
  wanted.flatMap((id) => (id.toLowerCase() === 'all' ? all : id));

export const noMethodApplies = (): ProblemError =>
  new ProblemError({ cause: 'None of the methods asked for can apply here.' });

function defaultMethods(analysis: Analysis): string[] {
  const ids = [
    analysis.description.order,
    ...analysis.description.methods.filter(isGeneral).map((method) => method.id),
  ];
  const seconds = analysis.applicable.includes(SLOW_METHOD)
    ? analysis.comparison.questions.length * rankProductSeconds(analysis)
    : 0;
  if (seconds <= UNASKED_SECONDS) return ids;
  note(`Rank products would take about ${Math.round(seconds)} s, so they run only when --methods asks for them.`);
  return ids.filter((id) => id !== SLOW_METHOD);
}

/** The wanted methods that can apply. Says why each other cannot, and refuses if that leaves none. */
export function chooseMethods(analysis: Analysis, wanted: string[] | undefined): string[] {
  const all = analysis.description.methods
    .filter((method) => isGeneral(method) || analysis.prepared.counts)
    .map((method) => method.id);
  const ids = wanted ? expandAll(wanted, all) : defaultMethods(analysis);
  const methods = [...new Set(ids.map((id) => analysis.method(id)))];
  const off = methods.flatMap(({ id, obstacle }) => (obstacle ? [`${id} is off. ${obstacle}`] : []));
  sayNotices(off.map((text) => ({ level: wanted ? 'warning' : 'info', text })));
  const running = methods.filter((method) => !method.obstacle).map((method) => method.id);
  if (running.length === 0) throw noMethodApplies();
  return running;
}
