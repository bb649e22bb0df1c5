import type { Core } from '../base/core.ts';
import { Memo } from '../base/memo.ts';
import { inFile, type Notice, ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed } from '../base/text.ts';
import { isLitter } from '../files/bytes/parts.ts';
import type { InputFile } from '../files/input.ts';
import { Fault, type FileReport, Question } from '../plan/plan.ts';
import type { StudyReading, Use } from '../plan/reading.ts';
import { readingOf } from '../plan/settled.ts';
import { type Annotation, readAnnotation, symbolsIn } from '../read/annotation.ts';
import { collapsed, idNotices } from '../read/matrix/features.ts';
import type { ReadMatrix } from '../read/matrix/read-matrix.ts';
import { readSheets } from '../read/sheet/index.ts';
import type { Dataset, Study, StudyDescription } from '../read/study.ts';
import { readTruth } from '../read/truth.ts';
import { type Context, chooseOne, derive, keysOf, type Loaded, loadMatrix, usedAs } from './matrix.ts';
import { type Recognised, recogniseFile } from './recognise.ts';
import { judgeScale, type ScaleVerdict, scaleQuestion } from './scale.ts';
import { type Assigned, assignUses, describesMatrix } from './uses.ts';

const memos = new WeakMap<Study, Memo>();

function onlyOne(context: Context, use: Use, what: string): Assigned | undefined {
  const parts = usedAs(context, use);
  if (parts.length > 1) throw chooseOne(parts, what);
  return parts[0];
}

function reportOf({ name, file, use, format, reason, worksheet }: Assigned): FileReport {
  return {
    name,
    fileKey: file.key,
    use,
    format: worksheet ? 'Excel worksheet' : format,
    reason: use === 'unused' ? reason : undefined,
  };
}

function unusedNotices(parts: Assigned[]): Notice[] {
  const unused = parts.filter(({ use, stated, name }) => use === 'unused' && !stated && !isLitter(name));
  const quiet = unused.filter(({ kind }) => kind !== 'unreadable').map(({ name }) => name);
  return [
    ...unused
      .filter(({ kind }) => kind === 'unreadable')
      .slice(0, 5)
      .map(({ name, reason }): Notice => ({ level: 'warning', text: `${name} is not used. ${reason}` })),
    ...(quiet.length > 0 ? [{ level: 'info', text: `Not used: ${listed(quiet, 5)}.` } as const] : []),
  ];
}

function verdictOn(matrix: ReadMatrix, context: Context): ScaleVerdict {
  const { reading } = context;
  if (matrix.profile.present === 0)
    throw new ProblemError({ file: matrix.name, cause: 'Every value in the matrix is missing.' });
  if (matrix.scale) return { scale: matrix.scale, reason: `They are ${reading.preprocess.toUpperCase()} values.` };
  if (reading.scale) return { scale: reading.scale, reason: 'The scale was set by hand.' };
  const { scale } = readingOf(usedAs(context, 'matrix')[0], reading);
  return scale ? { scale, reason: 'The scale is that of the saved analysis.' } : judgeScale(matrix);
}

function matrixNotices(matrix: ReadMatrix, { scale }: ScaleVerdict): Notice[] {
  const { profile, notices, ids, chipType } = matrix;
  if (chipType) return notices;
  const seen = judgeScale(matrix);
  const isLogged = (one: string): boolean => one !== 'linear' && one !== 'counts';
  const extra: (Notice | false)[] = [
    profile.missing > 0 && {
      level: 'info',
      text: `The matrix has ${counted(profile.missing, 'missing value')} in ${counted(profile.missing + profile.present, 'cell')}.`,
    },
    !seen.rivals &&
      isLogged(seen.scale) !== isLogged(scale) && {
        level: 'warning',
        text: `The scale is set to ${scale}, but the values suggest ${seen.scale}. ${seen.reason}`,
      },
  ];
  return [...notices, ...extra.filter((notice) => notice !== false), ...idNotices(ids)];
}

/** Builds a study step by step, so that all that was learnt before a question stays in its description. */
class StudyReader {
  readonly description: StudyDescription;
  loaded: Loaded | undefined;
  readonly #context: Context;
  /** Whether there are earlier results, which a fault in a file must not cost the user. */
  readonly #hasResults: boolean;

  constructor(context: Context, previous: StudyDescription | undefined) {
    this.#context = context;
    this.#hasResults = Boolean(previous?.dataset && !previous.pending);
    const { parts } = context;
    this.description = { sheet: [], notices: unusedNotices(parts), files: parts.map(reportOf), sheets: [], lists: [] };
  }

  async read(): Promise<void> {
    const written = await this.#asking(() => loadMatrix(this.#context));
    if (!written) return;
    const verdict = verdictOn(written.matrix, this.#context);
    const { name, format, table } = written.matrix;
    this.description.matrix = { format, table, scaleReason: verdict.reason };
    const question = scaleQuestion(verdict, name);
    if (question) this.#ask(question);

    const annotation = await this.#besideMatrix(() => this.#annotate(written));
    const { matrix, inputs } = await this.#withSymbols(written, annotation);
    this.loaded = { ...written, matrix };
    const { dataset, notices } = await this.#context.memo.get(['dataset', inputs, verdict.scale], () => {
      const { ids, samples, symbols, probeClasses, chipType } = matrix;
      const dataset: Dataset = { name, ids, samples, scale: verdict.scale, symbols, probeClasses, chipType };
      return { dataset, notices: matrixNotices(matrix, verdict) };
    });
    this.description.dataset = dataset;
    this.description.notices.push(...notices);
    await this.#besideMatrix(() => this.#readSheets(matrix, written.inputs));
    await this.#besideMatrix(() => this.#readTruth(dataset, inputs));
  }

  #ask({ problem, table }: Question): void {
    if (this.description.pending) return;
    this.description.pending = problem;
    if (table) this.description.matrix = { table };
  }

  async #asking<T>(step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof Question) || (error instanceof Fault && this.#hasResults)) throw error;
      this.#ask(error);
      return undefined;
    }
  }

  /** Any problem with a sheet, an annotation or a list leaves the matrix open. */
  #besideMatrix<T>(step: () => Promise<T>): Promise<T | undefined> {
    return this.#asking(() =>
      step().catch((error) => {
        throw error instanceof ProblemError && !(error instanceof Question) ? new Fault(error.problem) : error;
      }),
    );
  }

  /** The matrix with its symbols, and with its features merged if the user asked for that. */
  async #withSymbols(written: Loaded, annotation: Annotation | undefined): Promise<Loaded> {
    const { core, memo, reading } = this.#context;
    const source = annotation && [keysOf(usedAs(this.#context, 'annotation')), annotation.report.symbolColumn];
    const inputs = ['symbols', written.inputs, source];
    const symbols = await memo.get(inputs, () => {
      const cells =
        annotation?.symbols ?? written.matrix.symbols?.map((cell) => (symbolsIn(cell).length > 0 ? cell : ''));
      return cells?.some(Boolean) ? cells : undefined;
    });
    const matrix = { ...written.matrix, symbols };
    if (!reading.collapse) return { matrix, inputs };
    return derive(this.#context, [inputs, reading.collapse, reading.collapseBy], () =>
      collapsed(core, matrix, reading),
    );
  }

  async #annotate({ matrix, inputs }: Loaded): Promise<Annotation | undefined> {
    const { core, memo, reading, task } = this.#context;
    const part = onlyOne(this.#context, 'annotation', 'annotation');
    if (!part) return undefined;
    const column = readingOf(part, reading).annotationSymbolColumn;
    const annotation = await memo.get(['annotation', inputs, part.key, column], () =>
      inFile(part.name, () => readAnnotation(core, part, matrix.ids, column, task)),
    );
    this.description.annotation = annotation.report;
    const named = annotation.symbols.filter(Boolean).length;
    this.description.notices.push({
      level: named * 2 < matrix.ids.length ? 'warning' : 'info',
      text: `${part.name} gives a symbol for ${formatCount(named)} of the ${counted(matrix.ids.length, 'feature')}.`,
    });
    return annotation;
  }

  async #readSheets(matrix: ReadMatrix, inputs: unknown[]): Promise<void> {
    const { memo, reading } = this.#context;
    const parts = usedAs(this.#context, 'samples');
    const choices = [reading.sheetIdColumn, reading.matches, parts.map(({ settled }) => settled)];
    const sheets = await memo.get(['sheets', inputs, keysOf(parts), choices], () => readSheets(parts, matrix, reading));
    Object.assign(this.description, { sheet: sheets.columns, sheets: sheets.reports });
    this.description.notices.push(...sheets.notices);
    if (sheets.mismatch) throw new ProblemError(sheets.mismatch);
  }

  async #readTruth(dataset: Dataset, inputs: unknown[]): Promise<void> {
    const parts = {
      true: onlyOne(this.#context, 'true', 'true list'),
      false: onlyOne(this.#context, 'false', 'false list'),
    };
    const truth = await this.#context.memo.get(['truth', inputs, parts.true?.key, parts.false?.key], () =>
      readTruth(parts, dataset),
    );
    Object.assign(this.description, { truth: truth.labels, lists: truth.reports });
    this.description.notices.push(...truth.notices);
  }
}

/**
 * Reads the files, sharing with `previous` all that it read from the same ones. A bad file throws, and
 * leaves `previous` whole. A question for the user is in the description's `pending`.
 */
export async function readStudy(
  core: Core,
  files: InputFile[],
  reading: StudyReading,
  task: Task,
  previous?: Study,
): Promise<Study> {
  const memo = new Memo(previous && memos.get(previous));
  try {
    const recognised: Recognised[] = [];
    for (const file of files) {
      const parts = await memo.get(['file', file.key, file.role], () => recogniseFile(core, file, task));
      recognised.push(...parts.map((part) => ({ ...part, file })));
    }
    const identities = files.map(({ key, role, replaced }) => [key, role, replaced]);
    const choices = [reading.uses, reading.worksheet, reading.settled, describesMatrix(reading)];
    const parts = await memo.get(['uses', identities, choices], () => assignUses(recognised, reading));
    const reader = new StudyReader({ core, parts, reading, memo, task }, previous?.description);
    await reader.read();
    const { description, loaded } = reader;
    const study: Study = {
      description,
      arrays: loaded?.arrays,
      takeValues: async (later) => {
        if (!loaded) throw new ProblemError(description.pending ?? { cause: 'There is no matrix.' });
        return loaded.matrix.values.take(later);
      },
      delete: () => memo.delete(),
    };
    memos.set(study, memo);
    return study;
  } catch (error) {
    memo.delete();
    throw error;
  }
}
