// Bytes as text that can stand in a script element. Base 85 makes the page a sixteenth smaller than base 64 would.

/** From "(" to "~", less the two characters that would have to be escaped. */
const DIGITS = Uint8Array.from({ length: 87 }, (_, i) => 40 + i).filter((code) => code !== 60 && code !== 92);
const VALUES = Uint8Array.from({ length: 128 }, (_, code) => DIGITS.indexOf(code));

/** Five characters for each four bytes, after one that says how many bytes of padding there are. */
export function toBase85(bytes: Uint8Array): string {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  const words = new DataView(padded.buffer);
  const codes = new Uint8Array((5 * padded.length) / 4);
  for (let at = 0; at < codes.length; at++) {
    codes[at] = DIGITS[Math.floor(words.getUint32(4 * Math.floor(at / 5)) / 85 ** (4 - (at % 5))) % 85] ?? 0;
  }
  return `${padded.length - bytes.length}${new TextDecoder().decode(codes)}`;
}

export function fromBase85(base85: string): Uint8Array<ArrayBuffer> {
  const words = new DataView(new ArrayBuffer((4 * (base85.length - 1)) / 5));
  for (let from = 1, to = 0; to < words.byteLength; to += 4) {
    let word = 0;
    for (const end = from + 5; from < end; from++)
      word = (Math.imul(word, 85) + (VALUES[base85.charCodeAt(from)] ?? 0)) | 0;
    words.setInt32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(base85[0]));
}
