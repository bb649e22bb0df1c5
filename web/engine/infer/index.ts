// Makes a plan from the files' contents and the user's corrections.

import type { Finding } from '../base/finding.ts';
import { keyOf } from '../base/memo.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import { listed } from '../base/text.ts';
import { isLitter } from '../files/bytes/parts.ts';
import type { ListPlan, MatrixPlan, Plan, SheetPlan } from '../plan/plan.ts';
import { Fault, Question } from '../plan/question.ts';
import { readingOf } from '../plan/reading.ts';
import { readDataset } from '../read/index.ts';
import type { KeptMatrix } from '../read/matrix.ts';
import { listsOf } from '../read/sheet.ts';
import { notesOf } from '../read/table.ts';
import { finderFor, readTruth } from '../read/truth.ts';
import { planAnnotation } from './annotation.ts';
import { unusedAnswers } from './blank-cells.ts';
import { hiddenQuestion } from './hidden.ts';
import { planLists } from './lists.ts';
import { planMatrix } from './matrix.ts';
import { textOf } from './recognise.ts';
import { fits, isUnasked, mismatchOf, noticesOf, planSheet, requireAgreement, throughOthers } from './sheet.ts';
import { type Assigned, type Inference, onlyOne, usedAs } from './uses.ts';

function unusedNotices(parts: Assigned[]): Finding[] {
  const unused = parts.filter(({ use, stated, name }) => use === 'unused' && !stated && !isLitter(name));
  const quiet = unused.filter(({ kind }) => kind !== 'unreadable').map(({ name }) => name);
  return [
    ...unused
      .filter(({ kind }) => kind === 'unreadable')
      .slice(0, 5)
      .map(({ name, reason }): Finding => ({ level: 'warning', text: `${name} is not used. ${reason}` })),
    ...notesOf(quiet.length > 0 && `Not used: ${listed(quiet, 5)}.`),
  ];
}

type Step = (context: Inference, plan: Plan, matrix: MatrixPlan, written: KeptMatrix) => Promise<void>;

const addAnnotation: Step = async (context, plan, matrix, written) => {
  const part = onlyOne(context, 'annotation');
  if (!part) return;
  const column = readingOf(part, context.reading).annotationSymbolColumn;
  const annotation = await context.memo.get(['annotation', keyOf(written), part.key, column], () =>
    inFile(part.name, () => planAnnotation(part, written.ids, column)),
  );
  await readDataset(context, matrix, annotation);
  plan.annotation = annotation;
};

const addSheets: Step = async (context, plan, _, written) => {
  const parts = usedAs(context, 'samples');
  const sheets: SheetPlan[] = [];
  for (const part of parts) {
    const reading = readingOf(part, context.reading);
    const inputs = [
      'join',
      keyOf(written),
      part.key,
      reading.sheetIdColumn,
      reading.matches,
      reading.tidySheet,
      reading.blanks,
      isUnasked(part),
      part.sheet && reading,
    ];
    sheets.push(await context.memo.get(inputs, () => inFile(part.name, () => planSheet(part, written, reading))));
  }
  const joined = await context.memo.get(['joins', sheets.map(keyOf)], async () => {
    const plans = sheets.map((sheet) => throughOthers(sheet, sheets));
    const lists = listsOf(plans);
    const notices = [];
    for (const sheet of plans) notices.push(...(await inFile(sheet.file, () => noticesOf(sheet, written, lists))));
    return { plans, lists, notices };
  });
  plan.sheets = joined.plans;
  const [first] = plan.sheets;
  if (first && !plan.sheets.some(fits)) throw new ProblemError(mismatchOf(first, written.samples, parts[0]));
  plan.notices.push(...joined.notices, ...unusedAnswers(sheets, context.reading.blanks));
  requireAgreement(joined.lists, written.samples);
};

const addLists: Step = async (context, plan, matrix) => {
  const { dataset } = await readDataset(context, matrix, plan.annotation);
  const lists: ListPlan[] = [];
  for (const role of ['true', 'false'] as const) {
    const part = onlyOne(context, role);
    if (!part) continue;
    const find = async () =>
      planLists(part.name, role, await textOf(part, 'a list').whole(), finderFor(dataset), part.settled !== undefined);
    lists.push(
      ...(await context.memo.get(['list', keyOf(dataset), part.key, role, !part.settled], () =>
        inFile(part.name, find),
      )),
    );
  }
  await readTruth(context, lists, dataset);
  plan.lists = lists;
};

/** A question waits in the plan's `pending`. So does a fault that a correction may cure, unless `mayWait` is false. */
export async function infer(context: Inference, mayWait = true): Promise<Plan> {
  const files = context.parts.map(({ name, key, file, use, label, reason, worksheet }) => {
    return { name, key, fileKey: file.key, use, format: worksheet ? 'Excel worksheet' : label, reason };
  });
  const plan: Plan = {
    pending: hiddenQuestion(context),
    files,
    sheets: [],
    lists: [],
    decisions: [],
    notices: unusedNotices(context.parts),
  };
  const ask = (error: unknown): undefined => {
    if (!(error instanceof Question) || (error instanceof Fault && !mayWait)) throw error;
    plan.pending ??= error.problem;
  };
  const written = await planMatrix(context, plan).catch(ask);
  if (!written || !plan.matrix) return plan;
  for (const step of [addAnnotation, addSheets, addLists]) {
    // No problem with an annotation, a sheet or a list closes the matrix.
    await step(context, plan, plan.matrix, written).catch((error) =>
      ask(error instanceof ProblemError && !(error instanceof Question) ? new Fault(error.problem) : error),
    );
  }
  return plan;
}
