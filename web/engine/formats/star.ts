import type { Format } from './format.ts';
import { outlineOf } from './table/columns.ts';
import { frameOf } from './table/frame.ts';

export const star: Format = {
  name: 'STAR gene counts',
  byProducts: /(SJ\.out\.tab|Log(\.final|\.progress)?\.out)$/,
  recognise({ text }) {
    const frame = /^N_unmapped\t/.test(text.opening) && frameOf(text, { headerLine: 0 });
    return frame
      ? { kind: 'matrix', layout: { ...outlineOf(frame, { id: 0, sample: (_, i) => i === 1 }), holds: 'counts' } }
      : undefined;
  },
};
