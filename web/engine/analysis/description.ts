// What an analysis found, and what was noticed on the way, as plain data.

import { quantile } from 'd3-array';
import type { MethodInfo, Model, ModelSummary, OnOff } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { mapped } from '../base/mapped.ts';
import { counted, formatCount, listed } from '../base/text.ts';
import { onOffFindings } from '../doubts/on-off.ts';
import { defaultOrder, METHODS, SURVIVAL_METHOD, SURVIVAL_METHODS, TEST_METHOD } from '../methods/table.ts';
import type { Comparison } from '../model/comparison.ts';
import { describeComparison } from '../model/sentence.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset, Study } from '../read/study.ts';
import type { Fitted } from './fit-stage.ts';
import { oneWayFindings } from './one-way.ts';
import type { OtherStudy } from './other-studies.ts';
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

/** Features whose variances have quartiles closer than this ratio were scaled to one variance. */
const ALIKE_VARIANCES = 1.5;

/** The lead method reads how much each feature varies, which log ratios tell and z-scores do not. It is untried on Ct. */
function suitsLead({ core, dataset, prepared: { values, description } }: AnalysisParts): boolean {
  if (dataset.scale !== 'relative') return description.hasIntensity;
  const variances = core
    .rowVariances(values, { first: 0, count: description.features.length })
    .filter((each) => each > 0);
  return (quantile(variances, 0.75) ?? 0) > ALIKE_VARIANCES * (quantile(variances, 0.25) ?? 0);
}

export function modelInView({ comparison: { questions, asked }, fitted }: AnalysisParts): Model {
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
  return (comparison.survival ? SURVIVAL_METHODS : METHODS).map((method) => ({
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
  const text = `One group’s libraries are at least five times the size of another’s, so counts are compared as if each library had ${formatCount(Math.round(depth))}.`;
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
export function describeAnswer(parts: AnalysisParts): Omit<AnalysisDescription, 'ids' | 'samples' | 'notices'> {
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
    order: [settings.order, ...defaultOrder(suitsLead(parts)), test].find(applies) ?? '',
    test,
  };
}

export function describe(parts: AnalysisParts): AnalysisDescription {
  const { dataset, prepared, comparison, fitted } = parts;
  const pick = (names: string[], indices: ArrayLike<number>): string[] => mapped(indices, (i) => names[i] ?? '');
  const ids = pick(dataset.ids, prepared.description.features);
  const samples = pick(dataset.samples, prepared.description.samples);
  const answer = describeAnswer(parts);
  const { summary, onOff } = answer;
  return {
    ...answer,
    ids,
    symbols: dataset.symbols && pick(dataset.symbols, prepared.description.features),
    samples,
    notices: [
      ...onOffFindings(onOff, ids, parts.comparison.a, parts.comparison.b),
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
