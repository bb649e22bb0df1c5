import type { Format } from './format.ts';
import { outlineOf } from './table/columns.ts';

export const featureCounts: Format = {
  name: 'featureCounts table',
  recognise(file) {
    const frame = file.frame();
    if (!frame || !/^Geneid,Chr,Start,End,Strand,Length,/i.test(frame.headings.join())) return undefined;
    // --extraAttributes puts columns of text before the counts.
    const layout = outlineOf(frame, {
      id: 0,
      sample: ({ texts, numbers }, i) => i > 5 && numbers.length >= texts.length,
    });
    // With --fraction a read is shared among its features, and the result is still a count.
    return { kind: 'matrix', layout: { ...layout, holds: 'estimated counts' } };
  },
};
