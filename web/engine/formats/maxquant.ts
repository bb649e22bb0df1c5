import { headedFormat } from './table/columns.ts';

export const maxQuant = headedFormat({
  name: 'MaxQuant table',
  samples: [/^LFQ[ .]intensity[ .](.+)$/i],
  holds: 'intensities',
  missing: ['0'],
});
