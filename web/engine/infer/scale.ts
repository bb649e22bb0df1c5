// Judges whether values are logged, linear, counts or relative. Where it cannot tell, it asks.
import type { ValueProfile } from '#core';
import { formatCount } from '../base/text.ts';
import type { MatrixPlan, Plan } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { WrittenScale } from '../plan/reading.ts';
import type { KeptMatrix } from '../read/matrix.ts';
import { conversionOf } from '../read/rescale.ts';
import { type Hints, LARGEST_PANEL } from './hints.ts';

/** No instrument's log2 values pass this; mass spectrometers come nearest. */
const HIGHEST_LOG = 45;
const LOWEST_LINEAR_PEAK = 100;
/** On a log scale, the highest features vary by less than this share of their level. */
const MOST_LOG_VARIATION = 0.15;
const SCANNER_CEILING = 2 ** 16;
const XENA_ZERO = Math.log2(0.001);

const SCALE_NAMES: Record<WrittenScale, string> = {
  log2: 'log2 values',
  linear: 'linear intensities',
  counts: 'counts',
  relative: 'z-scores or log2 ratios',
  log10: 'log10 values',
  ln: 'natural logarithms',
  ct: 'Ct or ΔCt values (higher means less)',
  'log10-ratios': 'log10 ratios',
  'ln-ratios': 'natural logarithms of ratios',
  'log2-counts': 'log2(count + 1), not normalised',
};

export interface Evidence extends KeptMatrix {
  hints: Hints;
  /** Names reference genes, if they have the lowest values, as they do in cycles. */
  lowReferences: string | undefined;
}

/** The reason, in whole sentences; the scale; and when in doubt the others that the values could be on. */
type Verdict = [reason: string, scale: WrittenScale, ...rivals: WrittenScale[]];

const shown = (value: number): string =>
  Math.abs(value) < 100 ? String(Number(value.toPrecision(3))) : formatCount(Math.round(value));

const isBalanced = ({ firstPercentile, lastPercentile }: ValueProfile): boolean =>
  lastPercentile < -2 * firstPercentile && -firstPercentile < 2 * lastPercentile;

function judgeWhole({ profile, hints, holds, ids }: Evidence, span: string): Verdict {
  const { present, zero, ones, max } = profile;
  const { counts, intensities } = hints;
  const seen = `The values are whole numbers ${span}`;
  if (max <= HIGHEST_LOG && holds !== 'counts') return [`${seen}, and small.`, 'log2', 'counts', 'linear'];
  if (counts && intensities) return [`${seen}. ${intensities} ${counts}`, 'linear', 'counts'];
  if (intensities && !holds && Math.min(zero, ones) > present / 50)
    return [`${seen}, and many are 0 or 1, as counts are. ${intensities}`, 'counts', 'linear'];
  if (counts || intensities) return [`${seen}. ${counts ?? intensities}`, counts ? 'counts' : 'linear'];
  // Arrays always see some background, but sequencing finds no read of many genes, and one read of many more.
  if (zero < Math.max(present / 50, 3)) return [`${seen}, with few zeros or none.`, 'linear', 'counts'];
  const lacksOnes = ids.length > LARGEST_PANEL && ones < Math.min(zero / 10, present / 300);
  if (lacksOnes || Math.abs(max - SCANNER_CEILING) <= 2)
    return [
      `${seen}, like counts, but ${lacksOnes ? 'hardly any is 1' : "they stop at a scanner's ceiling"}.`,
      'linear',
      'counts',
    ];
  return [`${seen}, with many zeros and no negatives.`, 'counts'];
}

function judgeLarge({ profile, hints }: Evidence, span: string): Verdict {
  const { present, whole, zero, min, max, firstPercentile, lastPercentile } = profile;
  if (profile.negative > 0.4 * present && isBalanced(profile))
    return [`The values are centred on zero, and run ${span}.`, 'relative'];
  // Programs that share reads among transcripts give counts of which only some are fractions.
  if (min === 0 && !hints.intensities && zero >= present / 50 && whole - zero > (present - zero) / 3) {
    const reason = 'The values look like estimated counts: many are whole, and many are zero.';
    return hints.counts ? [`${reason} ${hints.counts}`, 'counts'] : [reason, 'counts', 'linear'];
  }
  if (hints.counts && min >= 0) return [`${hints.counts} But few of the values are whole.`, 'counts', 'linear'];
  if (max < LOWEST_LINEAR_PEAK)
    return [`The values run ${span}: high for logarithms, but low for intensities.`, 'linear', 'log2'];
  if (lastPercentile <= HIGHEST_LOG / 2 && firstPercentile !== 0)
    return [
      `The values run ${span}, but nearly all are small. Check that the highest are not dates, or numbers that lost their decimal mark.`,
      'linear',
      'log2',
    ];
  return [`The values run ${span}, too high for logarithms.`, 'linear'];
}

function judgeSigned(profile: ValueProfile, span: string): Verdict {
  const { present, negative, firstPercentile, lastPercentile, spreadBetweenRows, spreadWithinRows } = profile;
  if (Math.abs(profile.min - XENA_ZERO) < 1e-3)
    return ['The lowest value is log2(0.001), as in log2(TPM + 0.001).', 'log2'];
  const rowsAreAlike = !(spreadBetweenRows > 1.5 * spreadWithinRows);
  if (negative < 0.75 * present) {
    if (rowsAreAlike || (isBalanced(profile) && lastPercentile < 4))
      return [`The values are centred on zero, and run ${span}.`, 'relative'];
    if (lastPercentile > 5 && lastPercentile > -1.25 * firstPercentile)
      return [`The values run ${span}, and features differ widely in level, as in log-CPM.`, 'log2'];
  }
  return [`The values run ${span}, and many are negative.`, 'log2', 'relative'];
}

/** Raw counts that were only logged still need their library sizes, as Xena's do. */
function judgeLoggedCounts({ profile: { areLoggedCounts, min }, hints }: Evidence): Verdict | undefined {
  const reason = 'Each value is log2 of a whole number.';
  if (hints.intensities) return undefined;
  if (areLoggedCounts && (min === 0 || hints.counts)) return [reason, 'log2-counts'];
  if (areLoggedCounts) return [reason, 'log2', 'log2-counts'];
  return hints.counts && min === 0
    ? [`${hints.counts} But the values are low, as logarithms are.`, 'log2-counts', 'log2']
    : undefined;
}

function judgeValues(evidence: Evidence, span: string): Verdict {
  const { present, whole, negative, min, max, median, lastPercentile, variationOfHighestRows } = evidence.profile;
  if (whole === present && negative === 0) return judgeWhole(evidence, span);
  if (max > HIGHEST_LOG) return judgeLarge(evidence, span);
  if (negative > present / 4) return judgeSigned(evidence.profile, span);
  const logged = judgeLoggedCounts(evidence);
  if (logged) return logged;
  if (min >= 0 && max <= 1) return ['The values all lie between 0 and 1.', 'linear', 'log2'];
  if (min > 0 && Math.abs(median - 1) < 0.2) return ['The values are centred on 1, as ratios are.', 'linear', 'log2'];
  if (negative > present / 20 && lastPercentile < 4)
    return [`The values are small, ${span}, and some are negative.`, 'relative', 'log2'];
  // Low linear values, as of a small panel in TPM, have a long upper tail whose spread grows with its level.
  if (
    evidence.ids.length <= LARGEST_PANEL &&
    min >= 0 &&
    max > 3 * median &&
    variationOfHighestRows > MOST_LOG_VARIATION
  )
    return [`The values are low, ${span}, but the highest vary more than logarithms do.`, 'linear', 'log2'];
  return [`The values run ${span}, as logarithms do.`, 'log2'];
}

/** Evidence that values which would pass for log2 are something else. The bare word "log" names no base. */
function suspicionOf(
  { profile, hints, ids, lowReferences }: Evidence,
  seen: WrittenScale,
  span: string,
): Verdict | undefined {
  const { min, median, max } = profile;
  const isPanel = ids.length <= LARGEST_PANEL;
  const isRelative = seen === 'relative';
  // An account of two-colour arrays may name both bases.
  if ((hints.log2 && !(isRelative && hints.log10)) || seen === 'log2-counts') return undefined;
  if (hints.ct && max <= 60) return [hints.ct, 'ct'];
  if (hints.log10 && max <= 13) return [hints.log10, isRelative ? 'log10-ratios' : 'log10'];
  if (hints.ln && max <= 30) return [hints.ln, isRelative ? 'ln-ratios' : 'ln'];
  if (isRelative || max > 50) return undefined;
  // A whole transcriptome in TPM cannot stay this low, whatever its file is called.
  if (hints.abundances && !hints.log && isPanel && min >= 0) return [hints.abundances, 'linear'];
  if (lowReferences) return [`${lowReferences}, as in qPCR cycles.`, 'ct'];
  if (isPanel && !hints.log && !hints.intensities && min > 3 && median >= 18)
    return [`The values run ${span}, as qPCR cycles do.`, 'ct'];
  const isLow = isPanel ? ids.length >= 50 && min >= 0 && min < 2 && max < 6 : max < 7;
  return isLow && max > 2 ? [`The values run ${span}, which is low for log2.`, 'log10', 'ln'] : undefined;
}

function judgeScale(evidence: Evidence): Verdict {
  const { profile, holds, fixed } = evidence;
  if (fixed) return [fixed.reason, fixed.scale];
  if (holds === 'ratios') return ['The values are ratios to a reference channel, which is all 1.', 'linear'];
  if (holds === 'log ratios') return ['The file says that its values are log ratios.', 'relative'];
  if (holds === 'log10 ratios') return ['The file says that its values are log10 ratios.', 'log10-ratios'];
  if (holds === 'estimated counts' && profile.negative === 0) return ['The format holds counts of reads.', 'counts'];
  const span = `from ${shown(profile.min)} to ${shown(profile.max)}`;
  const seen = judgeValues(evidence, span);
  const [, ...scales] = seen;
  const [reason, suspect, ...others] = (holds !== 'counts' && suspicionOf(evidence, scales[0], span)) || seen;
  return [reason, suspect, ...[...new Set([...others, ...scales])].filter((scale) => scale !== suspect)];
}

const isLogged = (scale: WrittenScale): boolean => scale !== 'linear' && scale !== 'counts';

/** Settles the matrix's scale, with a question if it is in doubt. `stated` is the user's word. */
export function planScale(plan: Plan, matrix: MatrixPlan, evidence: Evidence, stated?: Verdict): void {
  const judged = judgeScale(evidence);
  const [why, ...likely] = judged;
  const [reason, scale, ...rivals] = (!evidence.fixed && stated) || judged;
  const { intensities, abundances } = evidence.hints;
  const unit =
    abundances || evidence.holds === 'ratios'
      ? 'abundances'
      : intensities || evidence.chipType
        ? 'intensities'
        : undefined;
  matrix.unit = evidence.fixed?.unit ?? unit;
  const offer = (choice: WrittenScale) => ({
    label: `They are ${SCALE_NAMES[choice]}`,
    set: { 'reading.scale': choice },
  });
  const remedies = likely.filter((other) => other !== scale).map(offer);
  if (scale === 'log2-counts' && evidence.profile.max > HIGHEST_LOG) {
    const cause = `The values reach ${shown(evidence.profile.max)}, which is too high for logarithms of counts.`;
    throw new Question({ file: matrix.name, cause, remedy: 'Choose another scale.', remedies });
  }
  matrix.scale = scale;
  if (likely.length === 1 && isLogged(likely[0]) !== isLogged(scale)) {
    const text = `The scale is set to ${scale}, but the values suggest ${likely[0]}. ${why}`;
    plan.notices.push({ level: 'warning', kind: 'scale', text, remedies });
  }
  if (rivals.length === 0) {
    plan.decisions.push({
      level: 'info',
      kind: 'scale',
      text: `${reason} The matrix is read as ${SCALE_NAMES[scale]}.`,
      remedies,
    });
    const step = conversionOf(scale)?.step;
    if (step) plan.notices.push({ level: 'info', text: step, isStep: true });
    return;
  }
  const either = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    likely.map((choice) => SCALE_NAMES[choice]),
  );
  plan.pending ??= {
    file: matrix.name,
    cause: `${reason} They could be ${either}.`,
    remedy: 'Choose the scale.',
    remedies: likely.map(offer),
  };
}
