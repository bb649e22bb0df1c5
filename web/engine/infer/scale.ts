// Judges whether values are logged, linear, counts or relative. Where it cannot tell, it asks.
import type { ValueProfile } from '#core';
import { formatCount } from '../base/text.ts';
import type { Holding, MatrixPlan, Plan } from '../plan/plan.ts';
import type { KeptMatrix } from '../read/matrix.ts';
import type { Scale } from '../read/study.ts';
import type { ScaleHint } from './hints.ts';

type Evidence = KeptMatrix & { hint: ScaleHint | undefined };

/** No instrument's log2 values pass this; mass spectrometers come nearest. */
const HIGHEST_LOG = 45;
const LOWEST_LINEAR_PEAK = 100;
/** On a log scale, the highest features vary by less than this share of their level. */
const MOST_LOG_VARIATION = 0.15;
/** qPCR cards hold up to some 800 assays. Anything with more features than this is no panel. */
const LARGEST_PANEL = 1000;
/** The highest value that each scale which passes for log2 can have. */
const HIGHEST: Partial<Record<Scale, number>> = { ct: 60, log10: 13, ln: 30, linear: HIGHEST_LOG };

const SCALE_NAMES: Record<Scale, string> = {
  log2: 'log2 values',
  linear: 'linear intensities',
  counts: 'counts',
  relative: 'z-scores or log ratios',
  log10: 'log10 values',
  ln: 'natural logarithms',
  ct: 'Ct or ΔCt values (higher means less)',
};

interface ScaleVerdict {
  scale: Scale;
  /** A whole sentence. */
  reason: string;
  /** When in doubt, the other scales that the values could be on. */
  rivals?: Scale[] | undefined;
}

const shown = (value: number): string =>
  Math.abs(value) < 100 ? String(Number(value.toPrecision(3))) : formatCount(Math.round(value));
const verdict = (scale: Scale, reason: string, ...rivals: Scale[]): ScaleVerdict => ({
  scale,
  reason,
  rivals: rivals.length > 0 ? rivals : undefined,
});

const isBalanced = ({ firstPercentile, lastPercentile }: ValueProfile): boolean =>
  lastPercentile < -2 * firstPercentile && -firstPercentile < 2 * lastPercentile;

function judgeWhole({ present, zero, max }: ValueProfile, holds: Holding | undefined, span: string): ScaleVerdict {
  if (holds === 'counts') return verdict('counts', 'The values are whole numbers, from an assay that counts.');
  if (max <= HIGHEST_LOG) return verdict('log2', `The values are small whole numbers, ${span}.`, 'counts', 'linear');
  if (holds === 'intensities') return verdict('linear', `The values are an array's signals, ${span}.`);
  // Arrays always see some background, but sequencing finds no read of many genes.
  if (zero >= Math.max(present / 50, 3))
    return verdict('counts', 'The values are whole numbers, with many zeros and no negatives.');
  return verdict('linear', `The values are whole numbers ${span}, with few zeros or none.`, 'counts');
}

function judgeLarge(profile: ValueProfile, holds: Holding | undefined, span: string): ScaleVerdict {
  const { present, whole, zero, min, max, firstPercentile, lastPercentile } = profile;
  if (profile.negative > 0.4 * present && isBalanced(profile))
    return verdict('relative', `The values are centred on zero, and run ${span}.`);
  // Programs that share reads among transcripts give counts of which only some are fractions.
  if (min === 0 && holds !== 'intensities' && zero >= present / 50 && whole - zero > (present - zero) / 3) {
    const reason = 'The values look like estimated counts: many are whole, and many are zero.';
    return holds === 'counts' ? verdict('counts', reason) : verdict('counts', reason, 'linear');
  }
  if (max < LOWEST_LINEAR_PEAK)
    return verdict('linear', `The values run ${span}: high for logarithms, but low for intensities.`, 'log2');
  if (lastPercentile <= HIGHEST_LOG / 2 && firstPercentile !== 0)
    return verdict('linear', `The values run ${span}, but nearly all are small.`, 'log2');
  return verdict('linear', `The values run ${span}, too high for logarithms.`);
}

function judgeSigned(profile: ValueProfile, span: string): ScaleVerdict {
  const { present, negative, firstPercentile, lastPercentile, spreadBetweenRows, spreadWithinRows } = profile;
  const rowsAreAlike = !(spreadBetweenRows > 1.5 * spreadWithinRows);
  if (negative < 0.75 * present) {
    if (rowsAreAlike || (isBalanced(profile) && lastPercentile < 4))
      return verdict('relative', `The values are centred on zero, and run ${span}.`);
    if (lastPercentile > 5 && lastPercentile > -1.25 * firstPercentile)
      return verdict('log2', `The values run ${span}, and features differ widely in level, as in log-CPM.`);
  }
  return verdict('log2', `The values run ${span}, and many are negative.`, 'relative');
}

/** Low linear values, as of a small panel in TPM, have a long upper tail whose spread grows with its level. */
const isSkewedLikeLinear = ({ min, max, median, variationOfHighestRows }: ValueProfile): boolean =>
  min >= 0 && max > 3 * median && variationOfHighestRows > MOST_LOG_VARIATION;

function judgeValues(profile: ValueProfile, holds: Holding | undefined): ScaleVerdict {
  const { present, whole, negative, min, max, median } = profile;
  const span = `from ${shown(min)} to ${shown(max)}`;
  if (holds === 'log ratios') return verdict('relative', 'The file says that its values are log ratios.');
  if (holds === 'estimated counts' && negative === 0)
    return verdict('counts', 'The values are estimated counts of reads.');
  if (whole === present && negative === 0) return judgeWhole(profile, holds, span);
  if (max > HIGHEST_LOG) return judgeLarge(profile, holds, span);
  if (negative > present / 4) return judgeSigned(profile, span);
  if (min >= 0 && max <= 1) return verdict('linear', 'The values all lie between 0 and 1.', 'log2');
  if (min > 0 && Math.abs(median - 1) < 0.2)
    return verdict('linear', 'The values are centred on 1, as ratios are.', 'log2');
  if (negative > present / 20 && profile.lastPercentile < 4)
    return verdict('relative', `The values are small, ${span}, and some are negative.`, 'log2');
  if (isSkewedLikeLinear(profile))
    return verdict('linear', `The values are low, ${span}, but the highest vary more than logarithms do.`, 'log2');
  return verdict('log2', `The values run ${span}, as logarithms do.`);
}

/** Evidence that values which would pass for log2 are something else. */
function suspicionOf({ profile, hint, ids }: Evidence): { scales: Scale[]; reason: string } | undefined {
  const { min, median, max } = profile;
  const isPanel = ids.length <= LARGEST_PANEL;
  if (hint?.scale === 'log2') return undefined;
  // A whole transcriptome in TPM cannot stay this low, whatever its file is called.
  const fits = hint && max <= (HIGHEST[hint.scale] ?? 0) && (hint.scale !== 'linear' || (isPanel && min >= 0));
  if (fits) return { scales: [hint.scale], reason: hint.reason };
  const span = `from ${shown(min)} to ${shown(max)}`;
  if (isPanel && min > 3 && median >= 18 && max <= 50)
    return { scales: ['ct'], reason: `The values run ${span}, as qPCR cycles do.` };
  if (!isPanel && min >= 0 && max > 2 && max < 7)
    return { scales: ['log10', 'ln'], reason: `The values run ${span}, which is low for log2.` };
  return undefined;
}

/** The word settles a doubt between counts and intensities. Fractions may be estimated counts, or normalised ones. */
function calledCounts(seen: ScaleVerdict, reason: string): ScaleVerdict {
  if ([seen.scale, ...(seen.rivals ?? [])].includes('counts')) return verdict('counts', `${seen.reason} ${reason}`);
  return verdict('counts', `${reason} But few of its values are whole.`, seen.scale, ...(seen.rivals ?? []));
}

function judgeScale(matrix: Evidence): ScaleVerdict {
  const { profile, holds, hint } = matrix;
  const seen = judgeValues(profile, holds);
  if (holds && holds !== 'intensities') return seen;
  if (hint?.scale === 'counts' && !holds && profile.min >= 0 && profile.max > HIGHEST_LOG)
    return calledCounts(seen, hint.reason);
  const suspicion = suspicionOf(matrix);
  // Log ratios to any base rank alike.
  if (!suspicion || (seen.scale === 'relative' && suspicion.scales[0] !== 'ct')) return seen;
  const [scale = seen.scale, ...rivals] = new Set([...suspicion.scales, seen.scale, ...(seen.rivals ?? [])]);
  return verdict(scale, suspicion.reason, ...rivals);
}

const isLogged = (scale: Scale): boolean => scale !== 'linear' && scale !== 'counts';

/** Settles the matrix's scale, with a question if it is in doubt. `stated` is the user's word. */
export function planScale(plan: Plan, matrix: MatrixPlan, evidence: Evidence, stated?: ScaleVerdict): void {
  const seen: ScaleVerdict = evidence.fixed ?? judgeScale(evidence);
  const { scale, reason, rivals }: ScaleVerdict = evidence.fixed ?? stated ?? seen;
  const isAbundance = evidence.hint?.scale === 'linear' ? 'abundances' : undefined;
  matrix.scale = scale;
  matrix.unit = evidence.holds === 'intensities' || evidence.chipType ? 'intensities' : isAbundance;
  const offer = (choice: Scale) => ({ label: `They are ${SCALE_NAMES[choice]}`, set: { 'reading.scale': choice } });
  const remedies = [seen.scale, ...(seen.rivals ?? [])].filter((other) => other !== scale).map(offer);
  plan.decisions.push({ level: 'info', kind: 'scale', text: reason, remedies: rivals ? [] : remedies });
  if (!seen.rivals && isLogged(seen.scale) !== isLogged(scale)) {
    const text = `The scale is set to ${scale}, but the values suggest ${seen.scale}. ${seen.reason}`;
    plan.notices.push({ level: 'warning', kind: 'scale', text, remedies });
  }
  if (!rivals) return;
  const either = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    [scale, ...rivals].map((choice) => SCALE_NAMES[choice]),
  );
  const cause = `${reason} They could be ${either}.`;
  plan.pending ??= { file: matrix.name, cause, remedy: 'Choose the scale.', remedies: [offer(scale), ...remedies] };
}
