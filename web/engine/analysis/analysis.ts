import type { Design, Evaluation, LinearFit, MethodInfo, Model, ModelSummary, OnOff, Question, Scores } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { during, keep } from '../base/memo.ts';
import { findNamed, requireNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed } from '../base/text.ts';
import { onOffFindings } from '../doubts/on-off.ts';
import { sampleFindings } from '../doubts/samples.ts';
import { type MethodInput, scoreBy } from '../methods/run-method.ts';
import { detail, onDataset, scoredRanks } from '../methods/scores.ts';
import { defaultOrder, methodInfo, SURVIVAL_METHOD, TEST_METHOD } from '../methods/table.ts';
import { type Comparison, inView } from '../model/comparison.ts';
import { questionOf } from '../model/design.ts';
import { describeComparison } from '../model/sentence.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset, Study } from '../read/study.ts';
import type { Fitted } from './fit-stage.ts';
import { oneWayFindings } from './one-way.ts';
import type { OtherStudy } from './other-studies.ts';
import { weightNotices } from './outliers.ts';
import type { Settings } from './settings.ts';

export interface MethodStatus extends MethodInfo {
  /** Why the method cannot apply to this study. */
  obstacle?: string | undefined;
}

export interface AnalysisParts {
  core: Core;
  study: Study;
  dataset: Dataset;
  settings: Settings;
  comparison: Comparison;
  prepared: Prepared;
  fitted: Fitted;
  /** The studies that were added beside this one. */
  others: OtherStudy[];
}

function modelInView({ comparison: { questions, asked }, fitted }: AnalysisParts): Model {
  const model = fitted.models[questions.indexOf(asked)];
  if (!model) throw new Error('The comparison in view has no model');
  return model;
}

/** Plain data, so it can be posted to the page. Every column has one value for each prepared feature. */
export interface AnalysisDescription {
  ids: string[];
  symbols?: string[] | undefined;
  /** The names of the prepared matrix's columns. */
  samples: string[];
  log2fc: Float64Array;
  /** What `log2fc` holds. No threshold of fold change applies to what is not one. */
  effect: { name: string; heading: string; isFoldChange: boolean };
  /** The comparison, spelled out. */
  sentence: string;
  summary: ModelSummary;
  methods: MethodStatus[];
  /** The id of the method that orders the results. */
  order: string;
  /** The features that only one of the two groups has. */
  onOff: OnOff[];
  /** The id of the method that gives the p-values, intervals and FDR. */
  test: string;
  notices: Finding[];
}

function methodStatuses({ core, prepared, comparison }: AnalysisParts, model: Model): MethodStatus[] {
  return (comparison.survival ? core.survivalMethods() : core.methodTable()).map((method) => ({
    ...method,
    obstacle:
      method.needsIntensity && !prepared.description.hasIntensity
        ? 'It needs intensities, and these values are z-scores, log ratios or Ct values.'
        : core.methodObstacle(model, method.id),
  }));
}

function designNotices(idle: string[], varianceOnly: string[]): Finding[] {
  const notice = (samples: string[], text: string): Finding[] =>
    samples.length > 0 ? [{ level: 'warning', text: `Under this design, ${text} ${listed(samples, 30)}.` }] : [];
  return [
    ...notice(idle, 'nothing is added to the comparison by'),
    ...notice(varianceOnly, 'only the variance, and not the fold change, is informed by'),
  ];
}

function depthNotices({ depth }: Fitted): Finding[] {
  if (!depth) return [];
  const text = `One group’s libraries are at least five times the size of another’s, so counts are compared as if each library had ${formatCount(Math.round(depth))}. The fold changes of genes with few counts at that depth are understated.`;
  return [{ kind: 'depth', level: 'info', text }];
}

/** They lower every method's AUC alike, which would otherwise look like the methods' failing. */
function filteredTruthNotices({ study, prepared }: AnalysisParts): Finding[] {
  const { truth } = study.description;
  if (!truth) return [];
  const all = truth.filter((label) => label === 1).length;
  const lost = all - prepared.description.features.filter((feature) => truth[feature] === 1).length;
  if (lost === 0) return [];
  const text = `Filtering left out ${formatCount(lost)} of ${counted(all, 'true feature')}. Those left out tie for last place when a ranking is judged.`;
  return [{ level: 'info', text }];
}

const FOLD_CHANGE = { name: 'log2 fold change', heading: 'log2 FC', isFoldChange: true };
/** DFW shrinks small changes by their cube. */
const DFW_DIFFERENCE = { name: 'difference of DFW values', heading: 'DFW difference', isFoldChange: false };

function effectOf({
  dataset,
  settings,
  comparison: { asked, trend, survival },
}: AnalysisParts): AnalysisDescription['effect'] {
  if (survival) return { name: 'log2 hazard ratio', heading: 'log2 HR', isFoldChange: false };
  const plain = dataset.chipType && settings.reading.preprocess === 'dfw' ? DFW_DIFFERENCE : FOLD_CHANGE;
  if (trend) return { name: `${plain.name} for each unit of ${trend.name}`, heading: 'Slope', isFoldChange: false };
  const largest = asked.contrasts.length > 1 ? 'largest ' : '';
  if (asked.kind !== 'interaction') return { ...plain, name: largest + plain.name };
  return { name: `${largest}difference in ${plain.name}`, heading: 'Difference', isFoldChange: false };
}

/** The part of a description that depends on the question. */
function describeAnswer(parts: AnalysisParts): Omit<AnalysisDescription, 'ids' | 'samples' | 'notices'> {
  const { core, prepared, settings, comparison, fitted } = parts;
  const model = modelInView(parts);
  const methods = methodStatuses(parts, model);
  const applies = (id?: string): boolean => methods.some((method) => method.id === id && !method.obstacle);
  const test = comparison.survival ? SURVIVAL_METHOD : TEST_METHOD;
  return {
    log2fc: core.reportedEstimates(model),
    effect: effectOf(parts),
    sentence: describeComparison(comparison, [
      ...prepared.description.summary,
      ...(fitted.depth ? ['at equal depth'] : []),
      ...(fitted.weighting ? [fitted.weighting.phrase] : []),
      ...(fitted.hidden?.factors.length ? [fitted.hidden.phrase] : []),
    ]),
    summary: core.modelSummary(model),
    onOff: core.findOnOff(model),
    methods,
    order: [settings.order, ...defaultOrder(prepared.description.hasIntensity), test].find(applies) ?? '',
    test,
  };
}

function describe(parts: AnalysisParts): AnalysisDescription {
  const { dataset, prepared, comparison, fitted } = parts;
  const pick = (names: string[], indices: ArrayLike<number>): string[] => Array.from(indices, (i) => names[i] ?? '');
  const samples = pick(dataset.samples, prepared.description.samples);
  const answer = describeAnswer(parts);
  const { summary, onOff } = answer;
  return {
    ...answer,
    ids: pick(dataset.ids, prepared.description.features),
    symbols: dataset.symbols && pick(dataset.symbols, prepared.description.features),
    samples,
    notices: [
      ...onOffFindings(onOff, pick(dataset.ids, prepared.description.features), parts.comparison.a, parts.comparison.b),
      ...designNotices(pick(samples, summary.uninformative), pick(samples, summary.varianceOnly)),
      ...comparison.notices,
      ...fitted.notices,
      ...depthNotices(fitted),
      ...oneWayFindings(parts, answer.log2fc),
      ...(fitted.weighting ? [fitted.weighting.finding] : []),
      ...(fitted.hidden?.findings ?? []),
      ...filteredTruthNotices(parts),
    ],
  };
}

/** One study under one Settings value. It lasts for as long as a Session holds its model. */
export class Analysis {
  readonly core: Core;
  readonly study: Study;
  readonly dataset: Dataset;
  readonly settings: Settings;
  readonly comparison: Comparison;
  readonly prepared: Prepared;
  readonly fitted: Fitted;
  readonly others: OtherStudy[];
  readonly design: Design;
  readonly fit: LinearFit;
  readonly question: Question;
  readonly model: Model;
  readonly description: AnalysisDescription;

  constructor(parts: AnalysisParts, description: AnalysisDescription) {
    this.core = parts.core;
    this.study = parts.study;
    this.dataset = parts.dataset;
    this.settings = parts.settings;
    this.comparison = parts.comparison;
    this.prepared = parts.prepared;
    this.fitted = parts.fitted;
    this.others = parts.others;
    this.design = parts.fitted.design;
    this.fit = parts.fitted.fit;
    this.question = questionOf(parts.comparison.asked, this.design);
    this.model = modelInView(parts);
    this.description = description;
  }

  /** The task, cancelled also when this analysis ends. Long work on its handles must run under this. */
  bound(task: Task): Task {
    return during(this.model, task);
  }

  /** The analysis of another of the fit's comparisons, by its name. They all share this one's notices. */
  about(name: string): Analysis {
    const asked = requireNamed(this.comparison.questions, name, 'comparison');
    const parts = { ...this, comparison: inView(this.comparison, asked) };
    return asked === this.comparison.asked
      ? this
      : new Analysis(parts, { ...this.description, ...describeAnswer(parts) });
  }

  *comparisons(): Generator<Analysis> {
    for (const { name } of this.comparison.questions) yield this.about(name);
  }

  /** The ids of the methods that can apply. */
  get applicable(): string[] {
    return this.description.methods.filter((method) => !method.obstacle).map((method) => method.id);
  }

  method(id: string): MethodStatus {
    const choices = this.description.methods.map((method) => ({ name: method.id, method }));
    const elsewhere = !findNamed(choices, id) && methodInfo(id);
    if (elsewhere)
      throw new ProblemError({
        cause: `${elsewhere.name} cannot apply here. ${this.core.methodObstacle(this.model, id)}`,
      });
    return requireNamed(choices, id, 'method').method;
  }

  /** What a method runs on: this analysis's model, or a refit of it under another design. */
  methodInput(model = this.model): MethodInput {
    return { core: this.core, model, values: this.prepared.values, options: this.settings.options };
  }

  /** Computed once, and shared: copy its arrays, never transfer or change them. */
  async scores(id: string, task: Task = {}): Promise<Scores> {
    const method = this.method(id);
    if (method.obstacle) throw new ProblemError({ cause: `${method.name} cannot apply here. ${method.obstacle}` });
    const used = Object.entries(this.settings.options).filter(([name]) => method.usesOptions.includes(name));
    return keep(this.model, [`scores of ${method.id}`, used], task, (bound) =>
      scoreBy(method.id, this.methodInput(), bound),
    );
  }

  /** A method's ranks for every feature of the dataset: NaN, which ties for last, for those filtered out or unscored. */
  async datasetRanks(id: string, task: Task = {}): Promise<Float64Array> {
    const ranks = scoredRanks(await this.scores(id, task));
    return onDataset(ranks, this.prepared.description.features, this.dataset.ids.length);
  }

  async evaluate(id: string, task: Task = {}): Promise<Evaluation> {
    const { truth } = this.study.description;
    if (!truth)
      throw new ProblemError({ cause: 'There is no truth list.', remedy: 'Give a list of the true features.' });
    return this.core.evaluateRanking(await this.datasetRanks(id, task), truth);
  }

  /** One feature's prepared values, in the order of `description.samples`. */
  values(row: number): Float64Array {
    return this.core.matrixRows(this.prepared.values, row, 1);
  }
}

export async function analysisOf(parts: AnalysisParts, task: Task = {}): Promise<Analysis> {
  const description = describe(parts);
  if (parts.comparison.survival) {
    const logRatios = detail(await new Analysis(parts, description).scores(SURVIVAL_METHOD, task), 'log_hr');
    description.log2fc = Float64Array.from(logRatios ?? [], (value) => value / Math.LN2);
  }
  const notices = [
    ...(await sampleFindings({ ...parts, ...parts.fitted }, task)),
    ...description.notices,
    ...(parts.comparison.survival ? [] : await weightNotices(new Analysis(parts, description))),
  ];
  return new Analysis(parts, { ...description, notices });
}
