import type { InputFile } from '../../engine/files/input.ts';

let blobs = new Map<string, Blob>();

/**
 * Each message brings new copies of the page's Blob objects, and the engine remembers what it has read by a Blob's
 * identity. This gives the files the objects that they first came with.
 */
export function familiar(files: InputFile[]): InputFile[] {
  return files.map((file) => {
    const blob = blobs.get(file.key) ?? file.blob;
    blobs.set(file.key, blob);
    return { ...file, blob };
  });
}

export function forgetAllBut(files: InputFile[]): void {
  blobs = new Map(files.map(({ key, blob }) => [key, blob]));
}
