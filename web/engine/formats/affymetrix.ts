const CALVIN_KIND_OFFSET = 14;

/** What kind of Affymetrix file begins with these bytes, of which 64 are enough. */
export function recogniseAffy(head: Uint8Array): 'cel' | 'cdf' | undefined {
  const start = String.fromCharCode(...head.subarray(0, 64)).replace(/^\xEF\xBB\xBF/, '');
  if (start.startsWith('[CEL]') || start.startsWith('@\0\0\0\x04\0\0\0')) return 'cel';
  // The Calvin container also holds images and results, which are not arrays.
  if (start.startsWith(';\x01') && start.startsWith('affymetrix-calvin-intensity', CALVIN_KIND_OFFSET)) return 'cel';
  if (start.startsWith('[CDF]') || (start.startsWith('C\0\0\0') && start.startsWith('\0\0\0', 5))) return 'cdf';
  return undefined;
}
