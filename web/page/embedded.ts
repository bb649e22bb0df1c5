/** The bytes of a file that the build embedded. The page's policy forbids fetching even a data: URL. */
export function embeddedBlob(base64: string): Blob {
  // Several times quicker, where the browser has it.
  const { fromBase64 } = Uint8Array as { fromBase64?(text: string): Uint8Array<ArrayBuffer> };
  if (fromBase64) return new Blob([fromBase64(base64)]);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Blob([bytes]);
}
