// The files that the build embeds. The page's policy forbids fetching even a data: URL, so each is the text of an
// element. As strings of the script, they would be parsed at every opening and held several times over.
import { fromBase85 } from './base85.ts';

export function embeddedBlob(id: string): Blob {
  const text = document.getElementById(id)?.textContent;
  if (!text) throw new Error(`The page lacks ${id}`);
  return new Blob([fromBase85(text)]);
}

/** An embedded file that was compressed. */
export const unpacked = (id: string, type: string): Response =>
  new Response(embeddedBlob(id).stream().pipeThrough(new DecompressionStream('gzip')), {
    headers: { 'Content-Type': type },
  });
