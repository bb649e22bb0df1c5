import { parseSettings } from '../../web/engine/analysis/settings.ts';
import { resolveComparison } from '../../web/engine/model/comparison.ts';
import { chooseGrouping, keptOf } from '../../web/engine/model/grouping.ts';
import { core } from './models.ts';

/** "-" is no value. */
export const words = (text) => text.split(' ').map((word) => (word === '-' ? undefined : word));

export function sheetOf(columns) {
  const sheet = Object.entries(columns).map(([name, text]) => ({ name, values: words(text) }));
  return { sheet, samples: sheet[0].values.map((_, i) => `GSM${i}`) };
}

/** The comparison for a sheet whose columns are each one string of words. */
export function compare(columns, comparison = {}) {
  const { sheet, samples } = sheetOf(columns);
  const settings = parseSettings({ comparison }).comparison;
  return resolveComparison(
    core,
    { samples, sheet },
    keptOf(chooseGrouping(samples, sheet, settings), sheet, settings),
    settings,
  );
}
