// "Why this rank?": a method's formula with one feature's numbers in it.
import type { MethodOptions, Scores } from '#core';
import table from '#methods';
import type { Analysis } from '../analysis/analysis.ts';
import { listed } from '../base/text.ts';
import { detail } from '../methods/scores.ts';
import { methodInfo } from '../methods/table.ts';
import { type Quantity, quantity, type Step } from './expression.ts';
import { filled, holds, type Lookup, numberNamed, optionValue, parse, phrase } from './formula.ts';

/** What the formulas need to know of a feature, besides a method's own scores. Plain data. */
export interface FeatureFacts {
  row: number;
  fit: Record<string, number | undefined>;
  a: string;
  b: string;
  /** How the model is more than two plain means, in words. */
  fitting: string[];
  isJoint: boolean;
  /** Whether groups other than A and B inform the variance. */
  hasOtherGroups: boolean;
  hasCounts: boolean;
  options: MethodOptions;
}

export interface Working {
  /** The last gives the score. */
  steps: Step[];
  note?: string | undefined;
}

export function featureFacts(analysis: Analysis, row: number): FeatureFacts {
  const { core, model, design, comparison, prepared, settings } = analysis;
  const { estimate, ...rest } = core.modelEffect(model);
  const columns = Object.entries({ effect: estimate, ...rest });
  const weights = analysis.question.contrasts.flatMap((contrast) => [...contrast].filter(Boolean));
  const terms = [design.pair ?? [], design.subject ?? [], design.batches, design.covariates]
    .flat()
    .map(({ name }) => name);
  return {
    row,
    fit: Object.fromEntries(columns.map(([name, values]) => [name, values[row]])),
    a: comparison.a.name,
    b: comparison.b.name,
    fitting: [
      ...(weights.length === 2 && !design.trend ? [] : ['as a contrast of the model']),
      ...(terms.length > 0 ? [`allowing for ${listed(terms)}`] : []),
      ...(design.weights ? ['with the samples’ quality weights'] : []),
    ],
    isJoint: analysis.question.contrasts.length > 1,
    hasOtherGroups: design.group.codes.some((code) => code >= 0 && !analysis.question.contrasts[0]?.[code]),
    hasCounts: prepared.counts !== undefined,
    options: settings.options,
  };
}

function lookupIn(scores: Scores, facts: FeatureFacts, usesVoom: boolean): Lookup {
  const { row, a, b, hasOtherGroups } = facts;
  const fitting = [...facts.fitting, facts.hasCounts && usesVoom && 'with voom’s weights'];
  const known: Record<string, ReturnType<Lookup>> = {
    a,
    b,
    score: scores.score[row],
    p: scores.p?.[row],
    fitting: fitting.filter(Boolean).join(' and '),
    groups: hasOtherGroups ? 'all the groups' : 'the groups',
    hasOtherGroups: Number(hasOtherGroups),
    isJoint: Number(facts.isJoint),
  };
  return (name) =>
    known[name] ??
    detail(scores, name)?.[row] ??
    scores.parameters.find((parameter) => parameter.name === name)?.value ??
    facts.fit[name] ??
    optionValue(facts.options, name);
}

/** With no steps if the feature has no score, in which case the note says why. */
export function explain(method: string, scores: Scores, facts: FeatureFacts): Working {
  const reason = scores.reasons[scores.reason[facts.row] ?? 0];
  const info = methodInfo(method);
  if (reason || !info) return { steps: [], note: reason };
  const lookup = lookupIn(scores, facts, info.usesVoom);
  const terms = [...info.explanation.terms, ...table.sharedTerms];
  const quantities = new Map<string, Quantity>();
  const steps: Step[] = [];

  function derive(name: string): Quantity {
    const known = quantities.get(name);
    if (known) return known;
    const term = terms.find((other) => other.name === name && holds(other.when, lookup));
    const result = quantity(term?.symbol ?? name, filled(term?.meaning ?? '', lookup), numberNamed(name, lookup));
    quantities.set(name, result);
    if (term?.formula) steps.push({ formula: parse(term.formula, derive), result });
    return result;
  }

  const score = derive('score');
  if (steps.length === 0) steps.push({ result: score, formula: score.value });
  return { steps, note: phrase(info.explanation.note, lookup) };
}
