// People hide rows and columns of a worksheet both to discard them and to tidy the view, so only they can say which.
import type { Problem } from '../base/problem.ts';
import { counted, listed, quoted } from '../base/text.ts';
import { readingOf } from '../plan/reading.ts';
import type { Inference } from './uses.ts';

export function hiddenQuestion({ parts, reading }: Inference): Problem | undefined {
  for (const part of parts) {
    const { name, use, layout, worksheet } = part;
    if (!worksheet?.hidden || use === 'unused' || use === 'annotation' || readingOf(part, reading).hidden) continue;
    const { rows, columns } = worksheet.hidden;
    const samples = columns.flatMap((i) =>
      use === 'matrix' && layout?.columns[i]?.role === 'sample' ? [layout.columns[i].heading] : [],
    );
    const those = (names: string[], noun: string) =>
      names.length > 0 ? [`${counted(names.length, noun)} (${listed(names.map(quoted), 5)})`] : [];
    const found = [...those(samples, 'hidden column'), ...those(rows, 'hidden row')];
    if (found.length === 0) continue;
    const remedies = [
      { label: 'Leave out what is hidden', set: { 'reading.hidden': 'drop' } },
      { label: 'Read it all', set: { 'reading.hidden': 'keep' } },
    ];
    return {
      file: name,
      cause: `The worksheet has ${listed(found)}.`,
      remedy: 'Say whether hidden cells belong to the data.',
      remedies,
    };
  }
  return undefined;
}
