/** "Volcano plot" gives "volcano-plot". */
export function fileStem(title: string): string {
  const letters = [...(title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-')];
  // File systems limit a name's length. Its end is kept, since that says whether the data are simulated.
  return (letters.length > 80 ? [...letters.slice(0, 39), '-', ...letters.slice(-40)] : letters).join('');
}

export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content], { type: 'text/plain' }) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
