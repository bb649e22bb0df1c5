// Hidden factors, as further covariates of the design.
import type { Covariate, Design, HiddenFactor } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { keep } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { counted, listed, percent } from '../base/text.ts';
import type { ComparisonSettings } from '../model/settings.ts';
import type { Prepared } from '../prepare/prepared.ts';

const FEWEST_CONTROLS = 5;
const UNSURE =
  ' If it is an artefact, part of it may remain, and more calls be false than the FDR says. Control features tell the two apart.';
const UNDO = { label: 'Allow for no hidden factor', set: { 'comparison.hiddenFactors': 0 } };

/** In a small study, a factor can take much from the comparison long before its link to the groups is significant. */
const followsGroups = ({ groupP, groupShare }: HiddenFactor): boolean => groupShare >= (groupP < 0.05 ? 0.1 : 0.4);

export interface Hidden {
  factors: Covariate[];
  /** The prepared rows that they were estimated from, if those were named. */
  controls: Uint32Array;
  phrase: string;
  origin: string;
  citation: string;
  findings: Finding[];
}

interface Sources {
  core: Core;
  prepared: Prepared;
  design: Design;
  /** Of the dataset. */
  ids: readonly string[];
}

function controlRows({ prepared, ids }: Sources, controls: string[]): Uint32Array {
  const whole = new Set(controls.map((name) => name.toLowerCase()));
  const prefixes = [...whole].flatMap((name) => (name.endsWith('*') ? [name.slice(0, -1)] : []));
  const isControl = (id: string): boolean => whole.has(id) || prefixes.some((prefix) => id.startsWith(prefix));
  const { features } = prepared.description;
  const rows = Uint32Array.from(features.keys()).filter((row) =>
    isControl(ids[features[row] ?? 0]?.toLowerCase() ?? ''),
  );
  if (rows.length >= FEWEST_CONTROLS) return rows;
  throw new ProblemError({
    cause: `The controls match ${counted(rows.length, 'feature')} of those prepared, and hidden factors need ${FEWEST_CONTROLS}.`,
    remedy: 'Check their ids.',
  });
}

/** Undefined unless the settings ask for them. Controls alone ask for one. */
export async function findHidden(
  sources: Sources,
  settings: ComparisonSettings,
  task: Task,
): Promise<Hidden | undefined> {
  const { core, prepared, design } = sources;
  const { controls = [], hiddenFactors: hidden = Math.min(controls.length, 1) } = settings;
  if (hidden === 0) return undefined;
  if (settings.time)
    throw new ProblemError({ cause: 'Hidden factors cannot be allowed for with a time to event.', remedies: [UNDO] });
  const rows = controls.length > 0 ? controlRows(sources, controls) : new Uint32Array();
  const count = hidden === 'auto' ? undefined : hidden;
  const found = await keep(prepared, ['hidden', design, hidden, controls], task, (bound) =>
    runSteps(core, core.hiddenFactors(prepared.values, design, count, rows), bound, 'Finding hidden factors'),
  );
  const origin = rows.length > 0 ? counted(rows.length, 'control feature') : 'the features that show no change';
  const phrase = `allowing for ${counted(found.length, 'hidden factor')}`;
  const none = count
    ? 'There are too few samples to allow for a hidden factor.'
    : 'No hidden factor stands out from noise. One that is weak, or follows the groups closely, can be missed, and then passes for a difference between them.';
  const following = found.flatMap((factor, k) =>
    followsGroups(factor) ? [`factor ${k + 1} (${percent(factor.groupShare)} of its variance)`] : [],
  );
  const warning: Finding = {
    level: 'warning',
    kind: 'hidden-follows-groups',
    text: `What is compared accounts for much of hidden ${listed(following)}. If that pattern is biology and not an artefact, allowing for it hides true differences.${rows.length > 0 ? '' : UNSURE}`,
    remedies: [UNDO],
  };
  return {
    factors: found.map(({ values }, k) => ({ name: `hidden factor ${k + 1}`, values })),
    controls: rows,
    phrase,
    origin,
    citation:
      rows.length > 0
        ? 'Risso D, Ngai J, Speed TP, Dudoit S (2014). Nat Biotechnol 32:896–902.'
        : 'Leek JT, Storey JD (2008). PNAS 105:18718–18723.',
    findings: [
      ...(following.length > 0 ? [warning] : []),
      {
        level: 'info',
        kind: 'hidden',
        text:
          found.length > 0
            ? `The model allows for ${counted(found.length, 'hidden factor')}, estimated from ${origin}.`
            : none,
        facts: { factors: found.length },
        remedies: found.length > 0 ? [UNDO] : [],
      },
    ],
  };
}
