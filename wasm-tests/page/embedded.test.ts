import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { embeddedBlob, toBase85 } from '../../web/page/embedded.ts';

it('embeds any bytes as text that needs no escaping, and gives them back', () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array(), async (bytes) => {
      expect(toBase85(bytes)).not.toMatch(/["'<\\]/);
      expect(new Uint8Array(await embeddedBlob(toBase85(bytes)).arrayBuffer())).toEqual(bytes);
    }),
    { seed: 1, examples: [[new Uint8Array(5).fill(255)]] },
  ));
